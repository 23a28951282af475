#include "imageio/decoding.h"

#include <gmodule.h>
#include <string.h>

#include "common/paths.h"
#include "imageio/camera_names.h"
#include "imageio/cr3.h"
#include "imageio/dng.h"
#include "metol/error.h"
#include "metol/metol.h"

/* NULL if it is not installed. It stays loaded, since photos hold its memory. */
static const mt_decoder *load(const char *name)
{
    g_autofree char *folder = mt_plugin_folder("decoders");
    g_autofree char *path = g_strconcat(folder, "/", name, "." G_MODULE_SUFFIX, NULL);
    GModule *plugin = g_module_open(path, G_MODULE_BIND_LOCAL | G_MODULE_BIND_LAZY);
    void *decoder = NULL;
    if (plugin && g_module_symbol(plugin, "mt_raw_decoder", &decoder))
        g_module_make_resident(plugin);
    g_clear_pointer(&plugin, g_module_close);
    return decoder;
}

char **mt_list_decoders(void)
{
    static const char *const plugins[] = {"rawspeed", "libraw", "jxl"};
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (gsize i = 0; i < G_N_ELEMENTS(plugins); i++) {
        const mt_decoder *decoder = load(plugins[i]);
        if (decoder)
            g_strv_builder_add(names, decoder->name);
    }
    return g_strv_builder_end(names);
}

int mt_raw_mosaic_width(const char *path)
{
    const mt_decoder *libraw = load("libraw");
    return libraw ? libraw->mosaic_width(path) : 0;
}

mt_raw_kind mt_raw_kind_of(const char *path, const mt_exif *exif)
{
    if (mt_exif_numbers(exif, "Exif.Image.DNGVersion", NULL, 0))
        return mt_dng_is_jxl(exif) ? MT_RAW_JXL_DNG : MT_RAW_DNG;
    return mt_is_cr3(path) ? MT_RAW_CR3 : MT_RAW_OTHER;
}

typedef struct {
    mt_raw *raw;
    const char *path;
    gboolean is_dng;
    mt_budget *budget;
    GString *lacks;  /* why each decoder so far passed the file on */
    GError *failure; /* of one that did not */
} attempt;

static void note_lack(attempt *a, const char *reason)
{
    g_string_append_printf(a->lacks, "%s%s", a->lacks->len ? ", and " : "", reason);
}

static gboolean try_decoder(attempt *a, const mt_decoder *decoder, const char *if_absent)
{
    if (a->failure)
        return FALSE;
    if (!decoder) {
        note_lack(a, if_absent);
        return FALSE;
    }
    *a->raw = (mt_raw){.is_dng = a->is_dng};
    if (decoder->decode(a->raw, a->path, a->budget, &a->failure))
        return TRUE;
    if (g_error_matches(a->failure, MT_ERROR, MT_ERROR_UNSUPPORTED)) {
        note_lack(a, a->failure->message);
        g_clear_error(&a->failure);
    }
    return FALSE;
}

static gboolean report(attempt *a, const mt_exif *exif, GError **error)
{
    if (a->failure) {
        g_propagate_prefixed_error(error, a->failure, "'%s' ", a->path);
        return FALSE;
    }
    g_autofree char *make = NULL, *model = NULL, *alias = NULL;
    mt_camera_names_of(exif, NULL, NULL, &make, &model, &alias);
    if (!*alias && mt_is_unreadable_picture_name(a->path))
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "'%s': Metol does not read %s files", a->path,
                       strrchr(a->path, '.'));
    if (!*alias)
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is damaged, or not a raw file that Metol knows",
                       a->path);
    g_autofree char *camera = mt_camera_label(make, alias);
    return mt_fail(error, MT_ERROR_UNSUPPORTED, "cannot decode '%s', from a %s: %s", a->path,
                   camera, a->lacks->str);
}

/* Another decoder than darktable's would give another crop, or other levels. */
static gboolean accept_stand_in(attempt *a, const mt_context *context, const char *wanted,
                                GError **error)
{
    GError *cause = NULL;
    mt_set_error(&cause, MT_ERROR_UNSUPPORTED, "'%s' needs %s, which this build of Metol lacks",
                 a->path, wanted);
    if (mt_context_tolerate(context, cause, "its crop, levels and colours may be off", error))
        return TRUE;
    a->raw->free_storage(a->raw->storage);
    return FALSE;
}

gboolean mt_raw_decode(mt_raw *raw, const mt_context *context, const char *path,
                       const mt_exif *exif, mt_budget *budget, GError **error)
{
    g_autoptr(GString) lacks = g_string_new(NULL);
    const mt_raw_kind kind = mt_raw_kind_of(path, exif);
    attempt a = {
        .raw = raw, .path = path, .is_dng = kind == MT_RAW_DNG, .budget = budget, .lacks = lacks};
    if (kind == MT_RAW_CR3 && mt_cr3_is_cut_short(path))
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is truncated or damaged", path);
    if (kind == MT_RAW_JXL_DNG)
        return try_decoder(&a, load("jxl"), "this build lacks JPEG XL") || report(&a, exif, error);

    const mt_decoder *rawspeed = kind == MT_RAW_CR3 ? NULL : load("rawspeed");
    if (kind != MT_RAW_CR3 && try_decoder(&a, rawspeed, "this build lacks RawSpeed"))
        return TRUE;
    const mt_decoder *libraw = a.failure ? NULL : load("libraw");
    if (!try_decoder(&a, libraw, "this build lacks LibRaw")) {
        if (a.failure && !rawspeed && kind != MT_RAW_CR3)
            g_prefix_error(&a.failure, "needs RawSpeed, which this build lacks, or ");
        return report(&a, exif, error);
    }
    if (kind == MT_RAW_OTHER && !rawspeed)
        return accept_stand_in(&a, context, "RawSpeed", error);
    return kind == MT_RAW_DNG || !libraw->is_outdated ||
           accept_stand_in(&a, context, "LibRaw 0.22", error);
}
