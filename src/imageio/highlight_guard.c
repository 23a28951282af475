#include "imageio/highlight_guard.h"

typedef struct {
    const char *key;
    int index; /* which of the tag's values */
    double value, ev;
} guard_mode;

static const guard_mode modes[] = {
    /* Auto Lighting Optimizer */
    {"Exif.Canon.LightingOpt", 2, 0, 0.5},
    {"Exif.Canon.LightingOpt", 2, 1, 0.33},
    {"Exif.Canon.LightingOpt", 2, 2, 0.66},
    {"Exif.Fujifilm.DevelopmentDynamicRange", 0, 200, 1},
    {"Exif.Fujifilm.DevelopmentDynamicRange", 0, 400, 2},
    {"Exif.Fujifilm.AutoDynamicRange", 0, 200, 1},
    {"Exif.Fujifilm.AutoDynamicRange", 0, 400, 2},
    /* Hybrid log-gamma */
    {"Exif.Nikon3.ColorSpace", 0, 4, 2},
    {"Exif.Nikon3.ActiveDLighting", 0, 3, 0.33},
    {"Exif.Nikon3.ActiveDLighting", 0, 5, 0.66},
    {"Exif.Nikon3.ActiveDLighting", 0, 7, 1},
    {"Exif.Nikon3.ActiveDLighting", 0, 8, 1.1},
    {"Exif.Nikon3.ActiveDLighting", 0, 9, 1.2},
    {"Exif.Nikon3.ActiveDLighting", 0, 10, 1.3},
    {"Exif.Nikon3.ActiveDLighting", 0, 11, 1.33},
    /* Automatic and low key */
    {"Exif.OlympusCs.Gradation", 3, 1, 0.33},
    {"Exif.OlympusCs.Gradation", 0, -1, 0.66},
    {"Exif.OlympusRd2.Gradation", 3, 1, 0.33},
    {"Exif.OlympusRd2.Gradation", 0, -1, 0.66},
    {"Exif.Pentax.DynamicRangeExpansion", 0, 1, 1},
};

double mt_highlight_guard(const mt_exif *exif)
{
    for (gsize i = 0; i < G_N_ELEMENTS(modes); i++) {
        double values[4];
        if (mt_exif_numbers(exif, modes[i].key, values, 4) > modes[i].index &&
            values[modes[i].index] == modes[i].value)
            return modes[i].ev;
    }
    return 0;
}
