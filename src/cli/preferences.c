#include "preferences.h"

#include <string.h>

#define FORMATS "plugins/imageio/format/"
#define EXPORT "plugins/lighttable/export/"
#define WORKFLOW "plugins/darkroom/workflow"

typedef struct {
    const options *o;
    const mt_context *context;
} preferences;

/* Or NULL. */
static const char *text_of(preferences p, const char *key)
{
    gboolean counts = p.o->as_darktable;
    for (char **line = p.o->conf; line && *line; line++)
        counts = counts || (g_str_has_prefix(*line, key) && (*line)[strlen(key)] == '=');
    const char *text = counts ? mt_context_conf(p.context, key) : NULL;
    return text && *text ? text : NULL;
}

/* True is 1 and false is 0. */
static int number_of(preferences p, const char *key, int otherwise)
{
    const char *text = text_of(p, key);
    if (!text)
        return otherwise;
    const gint64 number = g_ascii_toupper(*text) == 'T' ? 1 : g_ascii_strtoll(text, NULL, 10);
    return (int)CLAMP(number, 0, 1000);
}

/* True if the user would rather go on. */
static gboolean lack(preferences p, const char *what, GError **error)
{
    const mt_settings *settings = &p.o->settings;
    g_autofree char *message = g_strconcat("Metol lacks ", what, NULL);
    if (settings->allow_missing)
        settings->log(MT_LOG_WARNING, message, settings->log_data);
    else
        g_set_error_literal(error, MT_ERROR, MT_ERROR_UNSUPPORTED, message);
    return settings->allow_missing;
}

/* ---- The export ---- */

/* darktable's name for the format of an extension. */
static char *format_name(const char *extension)
{
    char *name = g_ascii_strdown(extension + (*extension == '.'), -1);
    const char *longer = g_str_equal(name, "jpg")   ? "jpeg"
                         : g_str_equal(name, "tif") ? "tiff"
                                                    : NULL;
    if (!longer)
        return name;
    g_free(name);
    return g_strdup(longer);
}

static int format_number(preferences p, const char *format, const char *name, int otherwise)
{
    g_autofree char *key = g_strconcat(FORMATS, format, "/", name, NULL);
    return number_of(p, key, otherwise);
}

static int quality_of(preferences p, const char *format)
{
    const gboolean is_webp = g_str_equal(format, "webp"), is_avif = g_str_equal(format, "avif");
    const int quality = format_number(p, format, "quality", is_avif && p.o->as_darktable ? 90 : 95);
    if ((is_webp && format_number(p, format, "comp_type", 0) == 1) ||
        (is_avif && format_number(p, format, "compression_type", 1) == 0))
        return 100;
    return CLAMP(quality, 1, is_webp || is_avif ? 99 : 100);
}

static gboolean check_format(preferences p, const char *format, int bits, GError **error)
{
    static const struct {
        const char *format, *name;
        int from, bits; /* the least value that asks for it, and the only depth at which it does */
        const char *what;
    } keys[] = {
        {"jpeg", "subsample", 2, 0, "chroma subsampling"},
        {"avif", "subsample", 2, 0, "chroma subsampling"},
        {"avif", "color_mode", 1, 0, "the conversion to grey"},
        {"tiff", "shortfile", 1, 0, "the conversion to grey"},
        {"tiff", "pixelformat", 1, 16, "the 16-bit floats"},
        {"jxl", "pixel_type", 1, 16, "the 16-bit floats"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!g_str_equal(keys[i].format, format) ||
            format_number(p, format, keys[i].name, 0) < keys[i].from ||
            (keys[i].bits && keys[i].bits != bits))
            continue;
        g_autofree char *what = g_strdup_printf("%s that " FORMATS "%s/%s asks for", keys[i].what,
                                                format, keys[i].name);
        if (!lack(p, what, error))
            return FALSE;
    }
    if (p.o->has_icc_file && number_of(p, EXPORT "force_lcms2", 0) &&
        !lack(p, EXPORT "force_lcms2 for an --icc-file", error))
        return FALSE;
    const gboolean has_layers = g_str_equal(format, "tiff") || g_str_equal(format, "exr");
    return !(p.o->export_masks && has_layers) || lack(p, "the layers of --export_masks", error);
}

static mt_omit omissions(const char *flags)
{
    enum {
        EXIF = 1,
        TEXTS_AND_TAGS = 2 | 8,
        GEOTAG = 4,
        HISTORY = 32,
    };
    const guint64 absent = ~g_ascii_strtoull(flags, NULL, 16);
    return (absent & EXIF ? MT_OMIT_EXIF : 0) |
           (absent & TEXTS_AND_TAGS ? MT_OMIT_DESCRIPTIONS : 0) |
           (absent & GEOTAG ? MT_OMIT_LOCATION : 0) | (absent & HISTORY ? MT_OMIT_EDIT : 0);
}

gboolean preferences_apply_to_export(options *o, const mt_context *context, const char *extension,
                                     mt_export_options *export, GError **error)
{
    enum {
        NEW_NAME = 0,
        SKIP = 3, /* those between overwrite */
    };
    const preferences p = {o, context};
    g_autofree char *format = format_name(extension);
    const gboolean is_darktables_tiff = o->as_darktable && g_str_equal(format, "tiff");
    if (o->as_darktable && export->bits)
        o->settings.log(MT_LOG_WARNING,
                        "darktable-cli ignores --bpp; use --conf " FORMATS "FORMAT/bpp=BITS",
                        o->settings.log_data);
    if (o->as_darktable || !export->bits)
        export->bits = format_number(p, format, "bpp", is_darktables_tiff ? 8 : 0);
    if (!export->quality)
        export->quality = quality_of(p, format);
    export->compress |= number_of(p, FORMATS "tiff/compress", is_darktables_tiff) > 0;

    if (!o->skip_existing && !export->overwrite) {
        const int on_conflict = number_of(p, "plugins/imageio/storage/disk/overwrite", NEW_NAME);
        o->skip_existing = on_conflict == SKIP;
        export->overwrite = on_conflict > NEW_NAME && on_conflict < SKIP;
    }
    const char *flags = text_of(p, EXPORT "metadata_flags");
    if (flags && (o->settings.automatic_presets || !o->as_darktable))
        export->omit |= omissions(flags);
    return check_format(p, format, export->bits, error);
}

/* ---- The default edit ---- */

static gboolean is_default(const mt_edit *edit, const char *sidecar)
{
    if (!sidecar || g_str_has_suffix(sidecar, ".json"))
        return !sidecar;
    g_auto(GStrv) steps = mt_edit_list_steps(edit);
    return !steps[0];
}

/* A default edit without a tone mapper is one that darktable leaves plain under any workflow. */
static gboolean is_other_workflow(const mt_edit *edit, const char *workflow)
{
    g_autofree char *tone_mapper = mt_edit_get_tone_mapper(edit), *own = mt_edit_get_workflow(edit);
    return tone_mapper && g_strcmp0(own, workflow) != 0;
}

static gboolean change_workflow(preferences p, mt_edit *edit, const char *workflow, GError **error)
{
    g_auto(GStrv) known = mt_context_list_workflows(p.context);
    if (g_strv_contains((const char *const *)known, workflow))
        return mt_edit_set_workflow(edit, workflow, error);
    g_autofree char *what = g_strdup_printf("the default edit of " WORKFLOW "=%s", workflow);
    return lack(p, what, error);
}

gboolean preferences_apply_to_edit(const options *o, const mt_context *context, mt_edit *edit,
                                   const char *sidecar, GError **error)
{
    const preferences p = {o, context};
    const char *workflow = text_of(p, WORKFLOW);
    return !workflow || !is_other_workflow(edit, workflow) || !is_default(edit, sidecar) ||
           change_workflow(p, edit, workflow, error);
}
