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

/* Its first choice is automatic, which in Metol keeps all of the colour. */
static mt_chroma chroma_of(preferences p, const char *format)
{
    static const mt_chroma of_jpeg[] = {[2] = MT_CHROMA_440, MT_CHROMA_422, MT_CHROMA_420};
    static const mt_chroma of_avif[] = {[2] = MT_CHROMA_422, MT_CHROMA_420};
    const gsize choice = format_number(p, format, "subsample", 0);
    if (g_str_equal(format, "avif"))
        return choice < G_N_ELEMENTS(of_avif) ? of_avif[choice] : MT_CHROMA_444;
    return choice < G_N_ELEMENTS(of_jpeg) ? of_jpeg[choice] : MT_CHROMA_444;
}

static void choose_samples(preferences p, const char *format, mt_export_options *export)
{
    const gboolean is_tiff = g_str_equal(format, "tiff");
    if (!export->chroma && !g_hash_table_contains(p.o->export_keys, "chroma"))
        export->chroma = chroma_of(p, format);
    if (!export->grey && is_tiff && format_number(p, format, "shortfile", 0))
        export->grey = MT_GREY_IF_NEUTRAL;
    if (g_str_equal(format, "avif") && format_number(p, format, "color_mode", 0))
        export->grey = MT_GREY_ALWAYS;
    if ((is_tiff && !export->bits) || export->bits == 16)
        export->half_floats |= format_number(p, format, is_tiff ? "pixelformat" : "pixel_type", 0);
    const char *resolution = text_of(p, "metadata/resolution");
    if (!export->resolution && resolution)
        export->resolution = g_ascii_strtod(resolution, NULL);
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
    if (!export->half_floats && (o->as_darktable || !export->bits))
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
    choose_samples(p, format, export);
    return !o->has_icc_file || !number_of(p, EXPORT "force_lcms2", 0) ||
           lack(p, EXPORT "force_lcms2 for an --icc-file", error);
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
