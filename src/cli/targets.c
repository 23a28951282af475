#include "targets.h"

#include <string.h>

#include "preferences.h"

static void target_free(void *data)
{
    target *t = data;
    mt_export_preset_free(t->preset);
    g_free(t->output);
    g_free(t->name);
    g_free(t->suffix);
    g_free(t->extension);
    g_free(t);
}

/* OUTPUT comes before the preset's folder and, unless it is a folder, before its pattern. A preset
 * that replaces its own files does not thereby replace others. */
static void place(target *t, const options *o, gboolean is_named)
{
    mt_export_preset *preset = t->preset;
    const char *pattern = preset->pattern ? preset->pattern : "";
    t->extension = o->extension ? g_strdup(o->extension)
                   : o->out_ext ? g_strconcat(*o->out_ext == '.' ? "" : ".", o->out_ext, NULL)
                                : g_strconcat(".", preset->extension, NULL);
    t->kind = o->output_kind;
    t->output = g_strdup(o->output);
    t->is_beside_photo = is_named && t->kind == OUTPUT_NONE;
    preset->options.overwrite &= t->is_beside_photo && !o->skip_existing;
    if (t->is_beside_photo) {
        const gboolean has_folder = preset->folder && *preset->folder;
        t->kind = OUTPUT_PATTERN;
        t->output = g_strconcat(has_folder ? preset->folder : ".", "/", pattern, NULL);
    } else if (is_named && t->kind == OUTPUT_FOLDER) {
        t->name = g_strdup(pattern);
    }
}

static gboolean apply_options(mt_export_preset *preset, const options *o, const char *size,
                              GError **error)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, o->export_keys);
    for (void *key, *value; g_hash_table_iter_next(&each, &key, &value);)
        mt_export_preset_set(preset, key, value, NULL);
    if (o->width || o->height) {
        preset->unit = MT_UNIT_PIXELS;
        preset->scaling.max_width = o->width;
        preset->scaling.max_height = o->height;
    }
    if (!size || mt_export_preset_set(preset, "size", size, error))
        return TRUE;
    g_prefix_error(error, "--");
    return FALSE;
}

static gboolean add_target(GPtrArray *targets, options *o, const mt_context *context,
                           const char *name, const char *size, GError **error)
{
    target *t = g_new0(target, 1);
    g_ptr_array_add(targets, t);
    t->preset = name ? mt_export_preset_load(name, error) : mt_export_preset_new();
    if (!t->preset)
        return FALSE;
    place(t, o, name != NULL);
    GString *suffix = g_string_new(NULL);
    if (name && o->export_presets[1])
        g_string_append_printf(suffix, "-%s", name);
    if (size && o->sizes[1])
        g_string_append_printf(suffix, "-%s", size);
    t->suffix = g_strdelimit(g_string_free(suffix, FALSE), "/", '_');
    if (!apply_options(t->preset, o, size, error))
        return FALSE;
    g_autofree char *path = g_strconcat(t->output ? t->output : "", t->extension, NULL);
    return t->kind == OUTPUT_NONE ||
           (preferences_apply_to_export(o, context, t->extension, &t->preset->options, error) &&
            mt_export_check(path, &t->preset->options, error));
}

/* ---- Keeping names apart ---- */

static gboolean names_size(const target *t)
{
    const char *pattern = t->name ? t->name : t->kind == OUTPUT_PATTERN ? t->output : "";
    return g_regex_match_simple("\\$\\((?:(WIDTH|HEIGHT)[._](MAX|EXPORT)|(?2)[._](?1))", pattern,
                                G_REGEX_RAW, 0);
}

static gboolean needs_suffix(const GPtrArray *targets, const target *t)
{
    for (guint i = 0; i < targets->len && !names_size(t); i++) {
        const target *other = targets->pdata[i];
        if (other != t && g_strcmp0(other->output, t->output) == 0 &&
            g_strcmp0(other->name, t->name) == 0 && g_str_equal(other->extension, t->extension))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *targets_list(options *o, const mt_context *context, GError **error)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(target_free);
    const guint names = o->export_presets ? g_strv_length(o->export_presets) : 1;
    const guint sizes = o->sizes ? g_strv_length(o->sizes) : 1;
    if (names * sizes > 1 && (o->output_kind == OUTPUT_STREAM || o->print_edit)) {
        (void)refuse(error, "standard output takes only one size and preset");
        return NULL;
    }
    for (guint i = 0; i < names * sizes; i++)
        if (!add_target(targets, o, context,
                        o->export_presets ? o->export_presets[i / sizes] : NULL,
                        o->sizes ? o->sizes[i % sizes] : NULL, error))
            return NULL;
    for (guint i = 0; i < targets->len; i++) {
        target *t = targets->pdata[i];
        if (!needs_suffix(targets, t))
            *t->suffix = '\0';
    }
    return g_steal_pointer(&targets);
}
