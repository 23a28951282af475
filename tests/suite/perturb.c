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
    const perturbation *how;
    mt_context *context;
    GKeyFile *rules;
    GArray *subjects; /* of subject */
    GPtrArray *variations;
} perturber;

/* A module, as one case has it. */
typedef struct {
    const test_case *c;
    const mt_iop *iop;
} subject;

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

/* Gives `edit` a variation of the subject's parameters, and names what changed. */
static gboolean vary(const perturber *p, const subject *s, const mt_photo *photo, mt_edit *edit,
                     GRand *dice, GString *changes, GError **error)
{
    const mt_module_info *module = &s->iop->info;
    g_autoptr(mt_edit) source = mt_edit_load(p->context, photo, s->c->sidecar, error);
    g_autofree void *after = source ? mt_edit_get_params(source, module->name, error) : NULL;
    g_autofree void *before = after ? mt_edit_get_params(edit, module->name, error) : NULL;
    if (!before)
        return FALSE;
    g_autofree void *original = g_memdup2(after, module->params_size);
    randomise_params(module, after, WITHIN_SLIDERS, dice);
    if (!obey_rules(p, module, original, after, dice, error))
        return FALSE;
    g_autofree char *settings = describe_changes(module, before, after);
    g_string_append(changes, settings);
    return mt_edit_set_params(edit, module->name, after, error);
}

/* A module that needs its own case's options or shapes cannot join another case. */
static gboolean may_join(const subject *s, const GPtrArray *chosen)
{
    for (guint i = 0; i < chosen->len; i++)
        if (((const subject *)chosen->pdata[i])->iop == s->iop)
            return FALSE;
    return !s->c->options[0] && !s->iop->draws_shapes;
}

/* `first`, and as many others as are to be varied together with it. */
static GPtrArray *choose_company(const perturber *p, subject *first, GRand *dice)
{
    GPtrArray *chosen = g_ptr_array_new();
    g_ptr_array_add(chosen, first);
    for (int n = 1; n < p->how->together; n++) {
        subject *next = NULL;
        for (int i = 0, seen = 0; i < (int)p->subjects->len; i++) {
            subject *s = &g_array_index(p->subjects, subject, i);
            if (may_join(s, chosen) && g_rand_int_range(dice, 0, ++seen) == 0)
                next = s;
        }
        if (next)
            g_ptr_array_add(chosen, next);
    }
    return chosen;
}

static gboolean add_variation(const perturber *p, subject *first, const mt_photo *photo, int round,
                              GError **error)
{
    g_autoptr(mt_edit) edit = mt_edit_load(p->context, photo, first->c->sidecar, error);
    if (!edit)
        return FALSE;
    g_autofree char *name =
        g_strdup_printf("%s+%s-%d", first->c->name, first->iop->info.name, round);
    g_autoptr(GRand) dice =
        g_rand_new_with_seed_array((guint32[]){p->how->seed, g_str_hash(name)}, 2);
    g_autoptr(GPtrArray) company = choose_company(p, first, dice);
    g_autoptr(GString) changes = g_string_new(NULL);
    test_case *c = variation_of(p, first->c, name);
    for (guint i = 0; i < company->len; i++) {
        const subject *s = company->pdata[i];
        if (i > 0)
            g_string_append_printf(changes, " --enable %s", s->iop->info.name);
        if (!vary(p, s, photo, edit, dice, changes, error))
            return FALSE;
        c->block = MAX(c->block, s->c->block);
    }
    c->changes = g_strdup(changes->str);
    g_unlink(c->sidecar); /* an earlier run's history would be kept */
    return mt_edit_save(edit, c->sidecar, error);
}

static gboolean add_variations(const perturber *p, subject *s, GError **error)
{
    g_autoptr(mt_photo) photo = mt_photo_open(p->context, s->c->raw, error);
    gboolean done = photo != NULL;
    for (int round = 1; done && round <= p->how->rounds; round++)
        done = add_variation(p, s, photo, round, error);
    if (!done)
        g_prefix_error(error, "%s: ", s->c->name);
    return done;
}

static GArray *subjects_of(mt_context *context, const GPtrArray *cases, char **wanted)
{
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(subject));
    for (guint i = 0; i < cases->len; i++) {
        const test_case *c = cases->pdata[i];
        for (char **module = c->modules; !c->is_known_gap && *module; module++) {
            const mt_plugin *plugin = mt_plugins_get(context->plugins, *module, NULL);
            if (plugin && (!wanted || g_strv_contains((const char *const *)wanted, *module)))
                g_array_append_vals(subjects, &(subject){c, plugin->iop}, 1);
        }
    }
    return subjects;
}

GPtrArray *perturb_cases(const suite *s, const GPtrArray *cases, char **wanted,
                         const perturbation *how, GError **error)
{
    g_autoptr(mt_context) context = mt_context_new(&(mt_settings){0}, error);
    g_autoptr(GKeyFile) rules = g_key_file_new();
    if (!context || !g_key_file_load_from_file(rules, how->rules, G_KEY_FILE_NONE, error))
        return NULL;
    g_autoptr(GArray) subjects = subjects_of(context, cases, wanted);
    g_autoptr(GPtrArray) variations = g_ptr_array_new_with_free_func(test_case_free);
    const perturber p = {s, how, context, rules, subjects, variations};
    for (guint i = 0; i < subjects->len; i++)
        if (!add_variations(&p, &g_array_index(subjects, subject, i), error))
            return NULL;
    return g_steal_pointer(&variations);
}
