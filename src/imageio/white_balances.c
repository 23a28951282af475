#include "imageio/white_balances.h"

#include "metol/data.h"
#include "metol/metol.h"
#include "metol/photo.h"

GArray *mt_white_balances_of(const char *make, const char *model, GError **error)
{
    g_auto(GStrv) cells =
        mt_camera_row("white-balances.tsv", "white balance presets", make, model, error);
    if (!cells)
        return NULL;
    GArray *balances = g_array_new(FALSE, FALSE, sizeof(mt_white_balance));
    for (char **cell = cells; *cell; cell++) {
        double v[5];
        const char *name = mt_cell_numbers(*cell, v, G_N_ELEMENTS(v));
        mt_white_balance balance = {
            .tuning = (int)v[0],
            .multipliers = {(float)v[1], (float)v[2], (float)v[3], (float)v[4]},
        };
        g_strlcpy(balance.name, name, sizeof balance.name);
        g_array_append_val(balances, balance);
    }
    return balances;
}

GArray *mt_photo_list_light_presets(const mt_photo *photo, GError **error)
{
    g_autoptr(GArray) balances =
        mt_white_balances_of(photo->is_picture ? NULL : photo->make, photo->model, error);
    if (!balances)
        return NULL;
    GArray *presets = g_array_new(FALSE, FALSE, sizeof(mt_light_preset));
    for (guint i = 0; i < balances->len; i++) {
        const mt_white_balance *balance = &g_array_index(balances, mt_white_balance, i);
        const float *gain = balance->multipliers;
        if (balance->tuning != 0)
            continue;
        mt_light_preset preset = {
            .light = mt_photo_light_of(photo, (double[]){gain[1] / gain[0], 1, gain[1] / gain[2]})};
        g_strlcpy(preset.name, balance->name, sizeof preset.name);
        g_array_append_val(presets, preset);
    }
    return presets;
}
