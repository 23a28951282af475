#include "imageio/camera_names.h"

#include <string.h>

#include "metol/data.h"
#include "metol/types.h"

static char *text_of(const mt_exif *exif, const char *key)
{
    char *text = mt_exif_text(exif, key);
    return text ? text : g_strdup("");
}

static char *either(const char *given, const char *own)
{
    return given && *given ? g_utf8_make_valid(given, -1) : g_strdup(own);
}

void mt_camera_names_of(const mt_exif *exif, const char *given_make, const char *given_model,
                        char **make, char **model, char **alias)
{
    g_autofree char *own_make =
        text_of(exif, MT_EXIF_FIRST(exif, "Exif.Image.Make", "Exif.PanasonicRaw.Make"));
    g_autofree char *own_model =
        text_of(exif, MT_EXIF_FIRST(exif, "Exif.Image.Model", "Exif.PanasonicRaw.Model",
                                    "Exif.Image.UniqueCameraModel"));
    g_auto(GStrv) listed =
        *own_make ? mt_camera_row("camera-names.tsv", "names", own_make, own_model, NULL) : NULL;
    const gboolean is_listed = listed && g_strv_length(listed) == 3;
    *make = is_listed ? g_strdup(listed[0]) : either(given_make, own_make);
    *model = is_listed ? g_strdup(listed[1]) : either(given_model, own_model);
    *alias = g_strdup(is_listed ? listed[2] : *model);
}

char *mt_camera_label(const char *make, const char *model)
{
    const gboolean names_maker = g_ascii_strncasecmp(make, model, strcspn(make, " ")) == 0;
    return names_maker ? g_strdup(model) : g_strjoin(" ", make, model, NULL);
}
