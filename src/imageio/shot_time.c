#include "imageio/shot_time.h"

#include "imageio/exif.h"

/* darktable writes Exif's form with decimals. Others follow ISO 8601, perhaps without seconds. */
#define TIME_PATTERN                          \
    "^\\s*(\\d{4})[:-](\\d\\d)[:-](\\d\\d)[ " \
    "T](\\d\\d:\\d\\d)(:\\d\\d)?(?:\\.(\\d+))?(Z|[+-]\\d\\d:\\d\\d)?"

gboolean mt_shot_time_read(mt_shot_time *time, GBytes *packet)
{
    g_autoptr(mt_exif) none = mt_exif_read(NULL);
    g_autofree char *text =
        packet ? mt_exif_xmp_text(none, packet, "Xmp.exif.DateTimeOriginal") : NULL;
    if (!text)
        return FALSE;
    g_autoptr(GRegex) pattern = g_regex_new(TIME_PATTERN, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return FALSE;
    g_autofree char *clock = g_match_info_expand_references(match, "\\1:\\2:\\3 \\4\\5:00", NULL);
    g_autofree char *fraction = g_match_info_expand_references(match, "\\6", NULL);
    g_autofree char *zone = g_match_info_expand_references(match, "\\7", NULL);
    g_strlcpy(time->clock, clock, sizeof time->clock); /* drops the spare ":00" after seconds */
    g_strlcpy(time->fraction, fraction, sizeof time->fraction);
    g_strlcpy(time->zone, *zone == 'Z' ? "+00:00" : zone, sizeof time->zone);
    g_autoptr(GDateTime) valid = mt_shot_time_as_utc(time);
    return valid != NULL;
}

GDateTime *mt_shot_time_as_utc(const mt_shot_time *time)
{
    const char *clock = time->clock;
    g_autofree char *iso = g_strdup_printf("%.4s-%.2s-%sZ", clock, clock + 5, clock + 8);
    return g_date_time_new_from_iso8601(iso, NULL);
}
