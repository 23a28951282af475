/* White balance as one thing, although two modules share it. One multiplies the camera's channels
 * by gains. The other adapts to a light, which it sees through those gains: for it, the camera's
 * response to daylight has become (1, 1, 1). */
#include <math.h>

#include "edit/roles.h"
#include "metol/photo.h"

#define D50 mt_light_at(0.34567, 0.35850)
#define LARGEST_GAIN 8

typedef struct {
    const mt_photo *photo;
    const mt_module_info *multiplier, *adapter;
    void *multiplier_params, *adapter_params;
    mt_adapts_to adapts_to;
    mt_light adapted;   /* as the adapter sees it */
    double daylight[3]; /* the gains that make daylight neutral */
    double applied[3];  /* all that are applied before the adapter */
} balance;

static void balance_clear(balance *b)
{
    g_free(b->multiplier_params);
    g_free(b->adapter_params);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(balance, balance_clear)

static gboolean read_module(const mt_edit *edit, mt_role role, const mt_module_info **module,
                            void **params, GError **error)
{
    const mt_iop *iop = mt_module_for_role(edit->context, role, error);
    if (!iop)
        return FALSE;
    *module = &iop->info;
    *params = mt_edit_get_params(edit, iop->info.name, error);
    return *params != NULL;
}

static gboolean read_balance(balance *b, const mt_edit *edit, GError **error)
{
    b->photo = edit->photo;
    if (!read_module(edit, MT_ROLE_GAINS, &b->multiplier, &b->multiplier_params, error) ||
        !read_module(edit, MT_ROLE_ADAPTATION, &b->adapter, &b->adapter_params, error))
        return FALSE;
    if (mt_edit_is_enabled(edit, b->adapter->name))
        b->adapts_to = b->adapter->roles.adaptation->get(b->adapter_params, &b->adapted);

    const gboolean is_on = mt_edit_is_enabled(edit, b->multiplier->name);
    const gboolean ends_in_daylight =
        b->multiplier->roles.gains->get(b->multiplier_params, b->applied);
    mt_photo_response_to(b->photo, D50, b->daylight);
    for (int c = 0; c < 3; c++) {
        b->daylight[c] = 1 / b->daylight[c];
        if (ends_in_daylight)
            b->applied[c] *= b->daylight[c] / b->photo->as_shot[c];
        if (!is_on || !(b->applied[c] > 0))
            b->applied[c] = 1;
    }
    return TRUE;
}

static mt_light light_for_gains(const mt_photo *photo, double red, double green, double blue)
{
    return mt_photo_light_of(photo, (double[]){1 / red, 1 / green, 1 / blue});
}

mt_light mt_photo_get_light(const mt_photo *photo)
{
    return light_for_gains(photo, photo->as_shot[0], photo->as_shot[1], photo->as_shot[2]);
}

gboolean mt_edit_get_light(const mt_edit *edit, mt_light *light, GError **error)
{
    g_auto(balance) b = {0};
    if (!read_balance(&b, edit, error))
        return FALSE;
    if (b.adapts_to == MT_ADAPTS_TO_NOTHING) {
        *light = light_for_gains(b.photo, b.applied[0], b.applied[1], b.applied[2]);
    } else if (b.adapts_to == MT_ADAPTS_TO_CAMERA) {
        *light = mt_photo_get_light(b.photo);
    } else {
        double response[3];
        mt_photo_response_to(b.photo, b.adapted, response);
        for (int c = 0; c < 3; c++)
            response[c] *= b.daylight[c] / b.applied[c];
        *light = mt_photo_light_of(b.photo, response);
    }
    return TRUE;
}

/* A finished picture's gains would act on encoded values, so it is always adapted. */
static gboolean is_set_by_gains(const balance *b)
{
    return b->adapts_to == MT_ADAPTS_TO_NOTHING && !b->photo->is_picture;
}

const mt_module_info *mt_edit_get_light_module(const mt_edit *edit, GError **error)
{
    g_auto(balance) b = {0};
    if (!read_balance(&b, edit, error))
        return NULL;
    return is_set_by_gains(&b) ? b.multiplier : b.adapter;
}

gboolean mt_edit_set_light(mt_edit *edit, mt_light light, GError **error)
{
    g_auto(balance) b = {0};
    if (!read_balance(&b, edit, error))
        return FALSE;
    double response[3];
    mt_photo_response_to(b.photo, light, response);
    if (is_set_by_gains(&b)) {
        double gains[3];
        for (int c = 0; c < 3; c++)
            gains[c] = 1 / fmax(response[c], 1.0 / LARGEST_GAIN);
        b.multiplier->roles.gains->set(b.multiplier_params, gains);
        return mt_edit_set_params(edit, b.multiplier->name, b.multiplier_params, error);
    }
    for (int c = 0; c < 3; c++)
        response[c] *= b.applied[c] / b.daylight[c];
    const mt_light seen = mt_photo_light_of(b.photo, response);
    b.adapter->roles.adaptation->set(b.adapter_params, &seen);
    return mt_edit_set_params(edit, b.adapter->name, b.adapter_params, error);
}
