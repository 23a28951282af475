#include "model/turn.h"

#include <math.h>

#include "model/block.h"

/* An orientation mirrors the sensor's axes, and then may swap them. */
enum {
    FLIP_Y = 1,
    FLIP_X = 2,
    SWAP = 4,
};

static const int orientations[] = {[TURN_LEFT] = SWAP | FLIP_X,
                                   [TURN_RIGHT] = SWAP | FLIP_Y,
                                   [TURN_MIRROR] = FLIP_X,
                                   [TURN_UPEND] = FLIP_Y};

static int compose(int first, int then)
{
    const int crossed = (then & SWAP) | (then & FLIP_X ? FLIP_Y : 0) | (then & FLIP_Y ? FLIP_X : 0);
    return first ^ (first & SWAP ? crossed : then);
}

/* What a bare edit does to the sensor's diagonal and top edge. */
static int cameras_orientation(const Document *document)
{
    g_autoptr(mt_edit) bare = mt_edit_new_bare(document->context, document->photo, NULL);
    g_autoptr(mt_pipe) pipe = mt_pipe_new_following(document->context, document->photo);
    if (!bare || !mt_pipe_update(pipe, bare, &(mt_view){.kind = MT_VIEW_GEOMETRY}, NULL))
        return 0;
    const mt_point first = mt_pipe_to_sensor(pipe, (mt_point){0, 0});
    const mt_point next = mt_pipe_to_sensor(pipe, (mt_point){1, 0});
    return (first.x > 0.5 ? FLIP_X : 0) | (first.y > 0.5 ? FLIP_Y : 0) |
           (fabs(next.y - first.y) > fabs(next.x - first.x) ? SWAP : 0);
}

static void turn_crop(Editor *editor, int how)
{
    static const char *const fields[2][2] = {{"cx", "cw"}, {"cy", "ch"}};
    g_autoptr(Block) before = block_new(editor, "crop"), after = block_new(editor, "crop");
    for (int axis = 0; axis < 2; axis++)
        for (int end = 0; end < 2; end++) {
            const gboolean flips = (how & (axis ? FLIP_Y : FLIP_X)) != 0;
            const double edge = block_get(before, fields[axis][end != flips]);
            block_put(after, fields[axis != ((how & SWAP) != 0)][end], flips ? 1 - edge : edge);
        }
    mt_edit_set_params(editor->document->edit, "crop", after->values, NULL);
}

void turn_picture(Editor *editor, Turn turn)
{
    const Document *document = editor->document;
    g_autoptr(Block) flip = block_new(editor, "flip");
    int now = mt_edit_is_enabled(document->edit, "flip") ? (int)block_get(flip, "orientation") : 0;
    if (now < 0)
        now = cameras_orientation(document);
    if (mt_edit_is_enabled(document->edit, "crop"))
        turn_crop(editor, orientations[turn]);
    block_put(flip, "orientation", compose(now, orientations[turn]));
    block_commit(flip, NULL);
}
