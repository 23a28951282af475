#include "imageio/format.h"

#include <gmodule.h>
#include <string.h>

#include "common/paths.h"
#include "metol/error.h"
#include "metol/pixels.h"

static const mt_format formats[] = {
    {{"JPEG", {"jpg", "jpeg"}, {8}, .has_quality = TRUE, .max_side = MT_MAX_SIDE},
     &mt_encoder_jpeg,
     .chroma_kinds = 4,
     .hdr = MT_HDR_GAIN_MAP},
    {{"PNG", {"png"}, {8, 16}, .has_alpha = TRUE, .max_side = MT_MAX_SIDE},
     &mt_encoder_png,
     .hdr = MT_HDR_PQ},
    {{"TIFF", {"tif", "tiff"}, {16, 8, 32}, .has_alpha = TRUE, .max_side = MT_MAX_SIDE},
     &mt_encoder_tiff,
     .has_halves = TRUE,
     .has_layers = TRUE},
    {{"PFM", {"pfm"}, {32}, .max_side = MT_MAX_SIDE}, &mt_encoder_pfm},
    {{"PPM", {"ppm"}, {16, 8}, .max_side = MT_MAX_SIDE}, &mt_encoder_ppm},
    {{"WebP", {"webp"}, {8}, .has_quality = TRUE, .has_alpha = TRUE, .max_side = 16383}},
    {{"AVIF", {"avif"}, {8, 10, 12}, .has_quality = TRUE, .has_alpha = TRUE, .max_side = 32768},
     .chroma_kinds = 3,
     .hdr = MT_HDR_PQ},
    {{"HEIF",
      {"heic", "heif"},
      {8, 10, 12},
      .has_quality = TRUE,
      .has_alpha = TRUE,
      .max_side = 16384},
     .hdr = MT_HDR_PQ},
    {{"JPEG XL",
      {"jxl"},
      {8, 10, 12, 16, 32},
      .has_quality = TRUE,
      .has_alpha = TRUE,
      .max_side = MT_MAX_SIDE},
     .has_halves = TRUE,
     .hdr = MT_HDR_PQ},
    {{"OpenEXR", {"exr"}, {32, 16}, .has_alpha = TRUE, .max_side = MT_MAX_SIDE},
     .is_float = TRUE,
     .has_layers = TRUE},
    {0},
};

static char *plugin_path(const mt_format *format)
{
    g_autofree char *folder = mt_plugin_folder("encoders");
    return g_strconcat(folder, "/", format->info.extensions[0], "." G_MODULE_SUFFIX, NULL);
}

static gboolean is_installed(const mt_format *format)
{
    g_autofree char *path = format->encoder ? NULL : plugin_path(format);
    return !path || g_file_test(path, G_FILE_TEST_EXISTS);
}

const mt_encoder *mt_format_encoder(const mt_format *format, GError **error)
{
    if (format->encoder)
        return format->encoder;
    g_autofree char *path = plugin_path(format);
    GModule *plugin = g_module_open(path, G_MODULE_BIND_LOCAL | G_MODULE_BIND_LAZY);
    void *encoder = NULL;
    if (plugin && g_module_symbol(plugin, "mt_optional_encoder", &encoder))
        g_module_make_resident(plugin);
    else
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "cannot write %s: %s", format->info.name,
                     g_module_error());
    g_clear_pointer(&plugin, g_module_close);
    return encoder;
}

GPtrArray *mt_list_formats(void)
{
    GPtrArray *list = g_ptr_array_new();
    for (const mt_format *format = formats; format->info.name; format++)
        if (is_installed(format))
            g_ptr_array_add(list, (void *)&format->info);
    return list;
}

static const mt_format *by_extension(const char *path, GError **error)
{
    const char *dot = strrchr(path, '.');
    g_autoptr(GString) known = g_string_new(NULL);
    for (const mt_format *format = formats; format->info.name; format++)
        for (const char *const *extension = format->info.extensions; *extension; extension++) {
            if (dot && g_ascii_strcasecmp(dot + 1, *extension) == 0)
                return format;
            g_string_append_printf(known, " .%s", *extension);
        }
    mt_set_error(error, MT_ERROR_USAGE, "the output '%s' must end in one of%s", path, known->str);
    return NULL;
}

static gboolean check_bits(const mt_format *format, int bits, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (const int *depth = format->info.bits; *depth; depth++) {
        if (bits == 0 || bits == *depth)
            return TRUE;
        g_string_append_printf(known, "%s%d", known->len ? " or " : "", *depth);
    }
    return mt_fail(error, MT_ERROR_USAGE, "%s has %s bits per channel, not %d", format->info.name,
                   known->str, bits);
}

static gboolean check_floats(const mt_format *format, const mt_export_options *options,
                             GError **error)
{
    if (options->half_floats && !format->has_halves && !format->is_float)
        return mt_fail(error, MT_ERROR_USAGE, "%s has no 16-bit floats", format->info.name);
    if (options->half_floats && options->bits && options->bits != 16)
        return mt_fail(error, MT_ERROR_USAGE, "half floats have 16 bits, not %d", options->bits);
    if (options->hdr_peak && (options->hdr_peak < 204 || options->hdr_peak > 10000))
        return mt_fail(error, MT_ERROR_USAGE, "the peak is 204 to 10000 cd/m², not %d",
                       options->hdr_peak);
    return !options->hdr || mt_format_hdr(format, options) != MT_HDR_NONE ||
           mt_fail(error, MT_ERROR_USAGE, "%s cannot hold HDR%s", format->info.name,
                   format->has_halves ? " unless its samples are floats" : "");
}

const mt_format *mt_format_for(const char *path, const mt_export_options *options, GError **error)
{
    if (options->quality < 0 || options->quality > 100) {
        mt_set_error(error, MT_ERROR_USAGE, "the quality is 1 to 100, not %d", options->quality);
        return NULL;
    }
    if (options->resolution != 0 &&
        !(options->resolution >= 1 && options->resolution <= G_MAXUINT16)) {
        mt_set_error(error, MT_ERROR_USAGE, "the resolution is 1 to %d, not %g", G_MAXUINT16,
                     options->resolution);
        return NULL;
    }
    const mt_format *format = by_extension(path, error);
    if (format && format->chroma_kinds && options->chroma >= (unsigned)format->chroma_kinds) {
        mt_set_error(error, MT_ERROR_USAGE, "%s lacks that chroma subsampling", format->info.name);
        return NULL;
    }
    if (format && !is_installed(format)) {
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "this Metol was built without %s",
                     format->info.name);
        return NULL;
    }
    return format && check_bits(format, options->bits, error) &&
                   check_floats(format, options, error)
               ? format
               : NULL;
}

gboolean mt_export_check(const char *path, const mt_export_options *options, GError **error)
{
    return mt_format_for(path, options, error) != NULL;
}

mt_sample_type mt_format_sample_type(const mt_format *format, int bits)
{
    if (format->is_float || bits > 16)
        return MT_SAMPLE_FLOAT;
    return bits > 8 ? MT_SAMPLE_U16 : MT_SAMPLE_U8;
}

mt_hdr_kind mt_format_hdr(const mt_format *format, const mt_export_options *options)
{
    const int bits = options->bits ? options->bits : format->info.bits[0];
    const gboolean has_floats =
        options->half_floats || mt_format_sample_type(format, bits) == MT_SAMPLE_FLOAT;
    return !options->hdr ? MT_HDR_NONE : has_floats && !format->hdr ? MT_HDR_FLOATS : format->hdr;
}

int mt_format_bits_for(const mt_format *format, mt_sample_type type)
{
    const int wanted = 8 * (int)mt_sample_size(type);
    int deepest = 0;
    for (const int *depth = format->info.bits; *depth; depth++) {
        if (*depth == wanted)
            return wanted;
        deepest = MAX(deepest, *depth);
    }
    return deepest;
}
