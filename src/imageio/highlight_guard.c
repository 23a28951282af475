#include "imageio/highlight_guard.h"

typedef struct {
    double mode, ev;
} guard_mode;

static double ev_of(const guard_mode *modes, double mode)
{
    while (modes->ev > 0 && modes->mode != mode)
        modes++;
    return modes->ev;
}

static double fujifilm_guard(const mt_exif *exif)
{
    static const guard_mode percent[] = {{200, 1}, {400, 2}, {0}};
    const char *key = MT_EXIF_FIRST(exif, "Exif.Fujifilm.DevelopmentDynamicRange",
                                    "Exif.Fujifilm.0x140b" /* AutoDynamicRange */);
    return ev_of(percent, mt_exif_number(exif, key, 0));
}

/* Active D-Lighting counts only in a file without a colour space, which few are. */
static double nikon_guard(const mt_exif *exif)
{
    enum {
        HYBRID_LOG_GAMMA = 4
    };
    static const guard_mode d_lighting[] = {{3, 0.33}, {5, 0.66}, {7, 1},     {8, 1.1},
                                            {9, 1.2},  {10, 1.3}, {11, 1.33}, {0}};
    double space;
    if (mt_exif_numbers(exif, "Exif.Nikon3.ColorSpace", &space, 1))
        return space == HYBRID_LOG_GAMMA ? 2 : 0;
    return ev_of(d_lighting, mt_exif_number(exif, "Exif.Nikon3.ActiveDLighting", 0));
}

static double olympus_guard(const mt_exif *exif)
{
    double v[4] = {0};
    mt_exif_numbers(
        exif, MT_EXIF_FIRST(exif, "Exif.OlympusCs.Gradation", "Exif.OlympusRd2.Gradation"), v, 4);
    const gboolean is_automatic = v[3] == 1, is_low_key = v[0] == -1 && v[1] == -1 && v[2] == 1;
    return is_automatic ? 0.33 : is_low_key ? 0.66 : 0;
}

/* darktable means to read Canon's Auto Lighting Optimizer and Pentax's Dynamic Range Expansion
 * too, but with Exiv2 0.28 it finds neither. Edits were judged without them. */
double mt_highlight_guard(const mt_exif *exif)
{
    return fujifilm_guard(exif) + nikon_guard(exif) + olympus_guard(exif);
}
