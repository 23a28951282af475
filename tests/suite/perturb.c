/* Variations of a case's edit, with seeded random parameters, for darktable to judge. Those of the
 * project's own cases are spread over every kind of input. */
#include <glib/gstdio.h>
#include <string.h>

#include "edit/edit.h"
#include "edit/order.h"
#include "edit/params.h"
#include "random_params.h"
#include "sample_input.h"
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

/* What a variation is made for. */
typedef struct {
    const char *sensor; /* a sample's name, a file's, or NULL for a corpus's raw */
    char *path;
    mt_photo *photo;
} input;

static void input_clear(input *in)
{
    g_clear_pointer(&in->path, g_free);
    g_clear_pointer(&in->photo, mt_photo_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(input, input_clear)

/* The rules name fields that stay as they are, and the values that others may take. One for a
 * module on a kind of input comes before one for the module. */
static gboolean obey_rules(const perturber *p, const mt_module_info *module, const input *in,
                           const void *before, void *after, GRand *rng, GError **error)
{
    g_autofree char *special = g_strjoin(" on ", module->name, in->sensor, NULL);
    for (const mt_param *param = module->params; param->name; param++) {
        const char *group =
            g_key_file_has_key(p->rules, special, param->name, NULL) ? special : module->name;
        gsize count = 0;
        g_auto(GStrv) values =
            g_key_file_get_string_list(p->rules, group, param->name, &count, NULL);
        if (values && count == 0)
            memcpy((char *)after + param->offset, (const char *)before + param->offset,
                   param->size);
        if (values && count > 0 &&
            !mt_params_set(module, after, param->name, values[g_rand_int_range(rng, 0, (int)count)],
                           error))
            return FALSE;
    }
    return TRUE;
}

static test_case *variation_of(const perturber *p, const test_case *original, const input *in,
                               const char *name)
{
    test_case *c = test_case_new(name, original->group);
    c->raw = g_strdup(in->path);
    c->sidecar = g_strdup_printf("%s/%s.xmp", p->s->reports, name);
    c->expected = g_strdup_printf("%s/%s.darktable.png", p->s->scratch, name);
    c->options = g_strdupv(original->options);
    c->mean_limit = PERTURBED_MEAN_LIMIT;
    c->block = original->block;
    g_ptr_array_add(p->variations, c);
    return c;
}

/* The parameters of these modules suit one photo alone. */
static gboolean is_in_every_edit(const perturber *p, const mt_iop *iop)
{
    return mt_module_is_listed(p->context, "default edit", "always", iop->info.name);
}

static gboolean is_at_home(const subject *s, const input *in)
{
    return g_str_equal(s->c->raw, in->path);
}

/* Gives `edit` a variation of the subject's parameters, and names what changed. */
static gboolean vary(const perturber *p, const subject *s, const input *in, mt_edit *edit,
                     GRand *rng, GString *changes, GError **error)
{
    const mt_module_info *module = &s->iop->info;
    g_autoptr(mt_edit) source = is_at_home(s, in) || !is_in_every_edit(p, s->iop)
                                    ? mt_edit_load(p->context, in->photo, s->c->sidecar, error)
                                    : mt_edit_new(p->context, in->photo, error);
    g_autofree void *after = source ? mt_edit_get_params(source, module->name, error) : NULL;
    g_autofree void *before = after ? mt_edit_get_params(edit, module->name, error) : NULL;
    if (!before)
        return FALSE;
    g_autofree void *original = g_memdup2(after, module->params_size);
    randomise_params(module, after, WITHIN_SLIDERS, rng);
    if (!obey_rules(p, module, in, original, after, rng, error))
        return FALSE;
    g_autofree char *settings = describe_changes(module, before, after);
    g_string_append(changes, settings);
    return mt_edit_set_params(edit, module->name, after, error);
}

/* darktable's window offers the modules of the sensor for a raw alone. */
static gboolean suits(const mt_iop *iop, const mt_photo *photo)
{
    if (iop->input == MT_INPUT_MOSAIC)
        return photo->cfa.period != 0;
    g_autofree void *params = mt_params_new(&iop->info);
    return iop->input != MT_INPUT_ANY || !iop->init_params || iop->init_params(photo, TRUE, params);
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
static GPtrArray *choose_company(const perturber *p, subject *first, const mt_photo *photo,
                                 GRand *rng)
{
    GPtrArray *chosen = g_ptr_array_new();
    g_ptr_array_add(chosen, first);
    for (int n = 1; n < p->how->together; n++) {
        subject *next = NULL;
        for (int i = 0, seen = 0; i < (int)p->subjects->len; i++) {
            subject *s = &g_array_index(p->subjects, subject, i);
            if (may_join(s, chosen) && suits(s->iop, photo) &&
                g_rand_int_range(rng, 0, ++seen) == 0)
                next = s;
        }
        if (next)
            g_ptr_array_add(chosen, next);
    }
    return chosen;
}

/* On another input than its case's: the default edit, with the subject's masks and shapes. */
static mt_edit *edit_to_vary(const perturber *p, const subject *s, const input *in, GError **error)
{
    g_autoptr(mt_edit) own = mt_edit_load(p->context, in->photo, s->c->sidecar, error);
    if (!own || is_at_home(s, in))
        return g_steal_pointer(&own);
    g_autoptr(mt_edit) edit = mt_edit_new(p->context, in->photo, error);
    g_autoptr(GArray) ids = mt_edit_list_shapes(own);
    for (guint i = 0; edit && i < ids->len; i++) {
        g_autoptr(mt_shape) shape = mt_edit_get_shape(own, g_array_index(ids, int, i), error);
        if (!shape || !mt_edit_set_shape(edit, shape, error))
            return NULL;
    }
    mt_blend_params blend;
    const char *module = s->iop->info.name;
    if (!edit || !mt_edit_get_blend(own, module, &blend, error))
        return NULL;
    const gboolean has_mask = blend.mask_mode || blend.mask_id > 0;
    return !has_mask || mt_edit_set_blend(edit, module, &blend, error) ? g_steal_pointer(&edit)
                                                                       : NULL;
}

static gboolean add_variation(const perturber *p, subject *first, const input *in, int round,
                              GError **error)
{
    g_autoptr(mt_edit) edit = edit_to_vary(p, first, in, error);
    if (!edit)
        return FALSE;
    g_autofree char *kind = in->sensor ? g_path_get_basename(in->sensor) : NULL;
    g_autofree char *name = g_strdup_printf("%s+%s-%d%s%s", first->c->name, first->iop->info.name,
                                            round, kind ? "-" : "", kind ? kind : "");
    g_autoptr(GRand) rng =
        g_rand_new_with_seed_array((guint32[]){p->how->seed, g_str_hash(name)}, 2);
    g_autoptr(GPtrArray) company = choose_company(p, first, in->photo, rng);
    g_autoptr(GString) changes = g_string_new(NULL);
    test_case *c = variation_of(p, first->c, in, name);
    for (guint i = 0; i < company->len; i++) {
        const subject *s = company->pdata[i];
        if (i > 0)
            g_string_append_printf(changes, " --enable %s", s->iop->info.name);
        if (!vary(p, s, in, edit, rng, changes, error))
            return FALSE;
        c->block = MAX(c->block, s->c->block);
    }
    c->changes = g_strdup(changes->str);
    g_unlink(c->sidecar); /* an earlier run's history would be kept */
    return mt_edit_save(edit, c->sidecar, error);
}

/* The first round has the case's own input, unless darktable would show its masked margins. The
 * others take each kind in turn, from a place that differs between cases. */
static const char *sensor_for(const perturber *p, const subject *s, int turn)
{
    if (!s->c->sensor || p->how->sensor)
        return s->c->sensor ? p->how->sensor : NULL;
    const guint kinds = g_strv_length((char **)sample_input_kinds);
    const guint start = g_str_hash(s->c->name) % kinds + (guint)p->how->seed % kinds;
    const gboolean shows_margins = g_regex_match_simple("-(float|deflated)$", s->c->sensor, 0, 0);
    return turn == 0 && !shows_margins ? s->c->sensor : sample_input_kinds[(start + turn) % kinds];
}

static gboolean open_input(const perturber *p, const subject *s, int turn, input *in,
                           GError **error)
{
    in->sensor = sensor_for(p, s, turn);
    const gboolean is_sample = in->sensor && !strchr(in->sensor, '.');
    in->path = is_sample ? sample_for(p->s, in->sensor, error)
                         : g_strdup(in->sensor ? in->sensor : s->c->raw);
    in->photo = in->path ? mt_photo_open(p->context, in->path, error) : NULL;
    return in->photo != NULL;
}

static gboolean add_variations(const perturber *p, subject *s, GError **error)
{
    gboolean done = TRUE;
    for (int round = 1, turn = 0; done && round <= p->how->rounds; turn++) {
        g_auto(input) in = {0};
        done = open_input(p, s, turn, &in, error);
        if (done && (is_at_home(s, &in) || suits(s->iop, in.photo)))
            done = add_variation(p, s, &in, round++, error);
        else if (p->how->sensor)
            break;
    }
    if (!done)
        g_prefix_error(error, "%s: ", s->c->name);
    return done;
}

static gboolean is_in_darktable(mt_context *context, GKeyFile *rules, const char *module)
{
    return !mt_order_is_own(context, module) &&
           !g_key_file_get_boolean(rules, module, "left out", NULL);
}

static GArray *subjects_of(mt_context *context, GKeyFile *rules, const GPtrArray *cases,
                           char **wanted)
{
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(subject));
    for (guint i = 0; i < cases->len; i++) {
        const test_case *c = cases->pdata[i];
        for (char **module = c->modules; !c->is_known_gap && *module; module++) {
            const mt_plugin *plugin = mt_plugins_get(context->plugins, *module, NULL);
            if (plugin && is_in_darktable(context, rules, *module) &&
                (!wanted || g_strv_contains((const char *const *)wanted, *module)))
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
    g_autoptr(GArray) subjects = subjects_of(context, rules, cases, wanted);
    g_autoptr(GPtrArray) variations = g_ptr_array_new_with_free_func(test_case_free);
    const perturber p = {s, how, context, rules, subjects, variations};
    for (guint i = 0; i < subjects->len; i++)
        if (!add_variations(&p, &g_array_index(subjects, subject, i), error))
            return NULL;
    return g_steal_pointer(&variations);
}
