#include "imageio/format.h"

#include <errno.h>
#include <string.h>

#include "common/error.h"
#include "common/pixels.h"

static const mt_format formats[] = {
    {{"JPEG", {"jpg", "jpeg"}, {8}, .has_quality = TRUE, .max_side = MT_MAX_SIDE},
     &mt_encoder_jpeg},
    {{"PNG", {"png"}, {8, 16}, .has_alpha = TRUE, .max_side = MT_MAX_SIDE}, &mt_encoder_png},
    {{"TIFF", {"tif", "tiff"}, {16, 8, 32}, .has_alpha = TRUE, .max_side = MT_MAX_SIDE},
     &mt_encoder_tiff},
    {{"PFM", {"pfm"}, {32}, .max_side = MT_MAX_SIDE}, &mt_encoder_pfm},
    {0},
};

GPtrArray *mt_list_formats(void)
{
    GPtrArray *list = g_ptr_array_new();
    for (const mt_format *format = formats; format->info.name; format++)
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

const mt_format *mt_format_for(const char *path, const mt_export_options *options, GError **error)
{
    if (options->quality < 0 || options->quality > 100) {
        mt_set_error(error, MT_ERROR_USAGE, "the quality is 1 to 100, not %d", options->quality);
        return NULL;
    }
    const mt_format *format = by_extension(path, error);
    return format && check_bits(format, options->bits, error) ? format : NULL;
}

gboolean mt_export_check(const char *path, const mt_export_options *options, GError **error)
{
    return mt_format_for(path, options, error) != NULL;
}

mt_sample_type mt_format_sample_type(const mt_format *format, const mt_export_options *options)
{
    const int bits = options->bits ? options->bits : format->info.bits[0];
    return bits == 8 ? MT_SAMPLE_U8 : bits == 16 ? MT_SAMPLE_U16 : MT_SAMPLE_FLOAT;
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

gboolean mt_writer_fail(const mt_writer *writer, const char *message, GError **error)
{
    if (ferror(writer->file) || !message)
        return mt_fail_file(error, errno, "write", writer->path);
    return mt_fail(error, MT_ERROR_OUTPUT, "cannot write '%s': %s", writer->path, message);
}
