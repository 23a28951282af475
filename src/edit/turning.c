/* Quarter turns and mirrorings. An orientation mirrors the sensor's axes, and then may swap them.
 */
#include "edit/roles.h"
#include "imageio/orientation.h"
#include "metol/error.h"

enum {
    ORIENTATIONS = 8
};

/* The one orientation that does the same as these two in turn. */
static int compose(int first, int then)
{
    const int crossed = (then & MT_SWAP_XY) | (then & MT_FLIP_X ? MT_FLIP_Y : 0) |
                        (then & MT_FLIP_Y ? MT_FLIP_X : 0);
    return first ^ (first & MT_SWAP_XY ? crossed : then);
}

static mt_edges turn_edges(mt_edges e, int turn)
{
    if (turn & MT_FLIP_X)
        e = (mt_edges){.left = 1 - e.right, .top = e.top, .right = 1 - e.left, .bottom = e.bottom};
    if (turn & MT_FLIP_Y)
        e = (mt_edges){.left = e.left, .top = 1 - e.bottom, .right = e.right, .bottom = 1 - e.top};
    if (turn & MT_SWAP_XY)
        e = (mt_edges){.left = e.top, .top = e.left, .right = e.bottom, .bottom = e.right};
    return e;
}

static gboolean turn_crop(mt_edit *edit, int turn, GError **error)
{
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_CROP, NULL);
    if (!iop || !mt_edit_is_enabled(edit, iop->info.name))
        return TRUE;
    mt_crop crop;
    if (!mt_edit_get_crop(edit, &crop, error))
        return FALSE;
    crop.edges = turn_edges(crop.edges, turn);
    return mt_edit_set_crop(edit, &crop, error);
}

/* -1 after an error. */
static int orientation_of(const mt_edit *edit, GError **error)
{
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_ORIENTATION, error);
    g_autofree void *params = iop ? mt_edit_get_params(edit, iop->info.name, error) : NULL;
    if (!params)
        return -1;
    return mt_edit_is_enabled(edit, iop->info.name)
               ? iop->info.roles.orientation->get(edit->photo, params) & (ORIENTATIONS - 1)
               : 0;
}

static gboolean turn_from(mt_edit *edit, int now, int turn, GError **error)
{
    const mt_iop *iop = mt_module_for_role(edit->context, MT_ROLE_ORIENTATION, error);
    g_autofree void *params = iop ? mt_edit_get_params(edit, iop->info.name, error) : NULL;
    if (!params || !turn_crop(edit, turn, error))
        return FALSE;
    iop->info.roles.orientation->set(params, compose(now, turn));
    return mt_edit_set_params(edit, iop->info.name, params, error);
}

gboolean mt_edit_turn(mt_edit *edit, mt_turn turn, GError **error)
{
    static const int bits[] = {
        [MT_TURN_LEFT] = MT_SWAP_XY | MT_FLIP_X,
        [MT_TURN_RIGHT] = MT_SWAP_XY | MT_FLIP_Y,
        [MT_TURN_MIRROR] = MT_FLIP_X,
        [MT_TURN_UPEND] = MT_FLIP_Y,
    };
    if ((gsize)turn >= G_N_ELEMENTS(bits))
        return mt_fail(error, MT_ERROR_USAGE, "%d is no way to turn a picture", turn);
    const int now = orientation_of(edit, error);
    return now >= 0 && turn_from(edit, now, bits[turn], error);
}

int mt_edit_get_orientation(const mt_edit *edit, GError **error)
{
    const int now = orientation_of(edit, error);
    for (int number = 1; number <= ORIENTATIONS; number++)
        if ((int)mt_orientation_of(number) == now)
            return number;
    return 0;
}

gboolean mt_edit_set_orientation(mt_edit *edit, int orientation, GError **error)
{
    if (orientation < 1 || orientation > ORIENTATIONS)
        return mt_fail(error, MT_ERROR_USAGE, "an orientation is 1 to 8, not %d", orientation);
    const int now = orientation_of(edit, error);
    if (now < 0)
        return FALSE;
    int turn = 0;
    while (compose(now, turn) != (int)mt_orientation_of(orientation))
        turn++;
    return turn_from(edit, now, turn, error);
}
