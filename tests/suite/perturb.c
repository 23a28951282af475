/* Variations of a case's edit, with seeded random parameters, for darktable to judge. */
#include <glib/gstdio.h>
#include <string.h>

#include "edit/edit.h"
#include "edit/params.h"
#include "random_params.h"
#include "suite.h"

#define PERTURBED_MEAN_LIMIT 0.5

typedef struct {
    const suite *s;
    mt_context *context;
    GKeyFile *rules;
    guint32 seed;
    GPtrArray *variations;
} perturber;

/* The rules name fields that stay as they are, and the values that others may take. */
static gboolean obey_rules(const perturber *p, const mt_module_info *module, const void *before,
                           void *after, GRand *dice, GError **error)
{
    for (const mt_param *param = module->params; param->name; param++) {
        gsize count = 0;
        g_auto(GStrv) values =
            g_key_file_get_string_list(p->rules, module->name, param->name, &count, NULL);
        if (values && count == 0)
            memcpy((char *)after + param->offset, (const char *)before + param->offset,
                   param->size);
        if (values && count > 0 &&
            !mt_params_set(module, after, param->name,
                           values[g_rand_int_range(dice, 0, (int)count)], error))
            return FALSE;
    }
    return TRUE;
}

static test_case *variation_of(const perturber *p, const test_case *original, const char *name)
{
    test_case *c = test_case_new(name, original->group);
    c->raw = g_strdup(original->raw);
    c->sidecar = g_strdup_printf("%s/%s.xmp", p->s->reports, name);
    c->expected = g_strdup_printf("%s/%s.darktable.png", p->s->scratch, name);
    c->options = g_strdupv(original->options);
    c->mean_limit = PERTURBED_MEAN_LIMIT;
    c->block = original->block;
    g_ptr_array_add(p->variations, c);
    return c;
}

static gboolean vary_module(const perturber *p, const test_case *original, const mt_photo *photo,
                            const mt_iop *iop, int round, GError **error)
{
    const mt_module_info *module = &iop->info;
    g_autoptr(mt_edit) edit = mt_edit_load(p->context, photo, original->sidecar, error);
    g_autofree void *before = edit ? mt_edit_get_params(edit, module->name, error) : NULL;
    if (!before)
        return FALSE;

    g_autofree char *name = g_strdup_printf("%s+%s-%d", original->name, module->name, round);
    g_autoptr(GRand) dice = g_rand_new_with_seed_array((guint32[]){p->seed, g_str_hash(name)}, 2);
    g_autofree void *after = g_memdup2(before, module->params_size);
    randomise_params(module, after, WITHIN_SLIDERS, dice);
    if (!obey_rules(p, module, before, after, dice, error))
        return FALSE;
    test_case *c = variation_of(p, original, name);
    c->changes = describe_changes(module, before, after);
    g_unlink(c->sidecar); /* an earlier run's history would be kept */
    return mt_edit_set_params(edit, module->name, after, error) &&
           mt_edit_save(edit, c->sidecar, error);
}

static gboolean vary_case(const perturber *p, const test_case *c, char **wanted, int rounds,
                          GError **error)
{
    g_autoptr(mt_photo) photo = mt_photo_open(p->context, c->raw, error);
    for (char **module = c->modules; photo && *module; module++) {
        const mt_plugin *plugin = mt_plugins_get(p->context->plugins, *module, NULL);
        if (!plugin || (wanted && !g_strv_contains((const char *const *)wanted, *module)))
            continue;
        for (int round = 1; round <= rounds; round++)
            if (!vary_module(p, c, photo, plugin->iop, round, error))
                return FALSE;
    }
    return photo != NULL;
}

GPtrArray *perturb_cases(const suite *s, const GPtrArray *cases, char **wanted, int rounds,
                         guint32 seed, const char *rules_path, GError **error)
{
    g_autoptr(mt_context) context = mt_context_new(&(mt_settings){0}, error);
    g_autoptr(GKeyFile) rules = g_key_file_new();
    g_autoptr(GPtrArray) variations = g_ptr_array_new_with_free_func(test_case_free);
    if (!context || !g_key_file_load_from_file(rules, rules_path, G_KEY_FILE_NONE, error))
        return NULL;
    const perturber p = {s, context, rules, seed, variations};
    for (guint i = 0; i < cases->len; i++) {
        const test_case *c = cases->pdata[i];
        if (!c->is_known_gap && !vary_case(&p, c, wanted, rounds, error)) {
            g_prefix_error(error, "%s: ", c->name);
            return NULL;
        }
    }
    return g_steal_pointer(&variations);
}
