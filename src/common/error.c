#include "metol/error.h"

GQuark mt_error_quark(void)
{
    return g_quark_from_static_string("mt-error-quark");
}

void mt_set_error(GError **error, mt_error code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(MT_ERROR, (int)code, format, arguments));
    va_end(arguments);
}

void mt_set_file_error(GError **error, int number, const char *verb, const char *path)
{
    g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(number), "cannot %s '%s': %s",
                verb, path, g_strerror(number));
}

gboolean mt_check_size(double width, double height, GError **error)
{
    if (width <= MT_MAX_SIDE && height <= MT_MAX_SIDE && width * height <= MT_MAX_PIXELS)
        return TRUE;
    return mt_fail(error, MT_ERROR_LIMIT,
                   "a picture of %.0f x %.0f is past the limit of %d pixels a side and %d MP",
                   width, height, MT_MAX_SIDE, MT_MAX_PIXELS / 1000000);
}
