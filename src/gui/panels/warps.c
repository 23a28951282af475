/* The buttons that take up the tool for warps, each with what a new warp does, and
 * those that choose between points and paths. */
#include "panels/form.h"
#include "view/warper.h"

static gboolean is_chosen(void *data, int effect)
{
    const Warper *warper = data;
    return warper->tool.editor->armed == &warper->tool && warper->effect == effect;
}

static void choose_effect(void *data, int effect)
{
    Warper *warper = data;
    const gboolean puts_away = is_chosen(warper, effect);
    warper->effect = effect;
    if (puts_away)
        editor_arm(warper->tool.editor, NULL);
    else
        warper_begin(warper);
}

static gboolean has_shape(void *warper, int shape)
{
    return ((Warper *)warper)->shape == (WarpShape)shape;
}

static void choose_shape(void *warper, int shape)
{
    ((Warper *)warper)->shape = shape;
    warper_begin(warper);
}

GtkWidget *warps_new(Block *block)
{
    static const char *const shapes[] = {
        [WARP_POINT] = "point", [WARP_LINE] = "line", [WARP_CURVE] = "curve"};
    const mt_warps_role *role = block->info->roles.warps;
    if (!role)
        return NULL;
    Hub *hub = block->editor->hub;
    GtkWidget *column = column_new(NULL), *tabs = add(column, row_new("tabs")),
              *buttons = add(column, row_new("actions"));
    Warper *warper = warper_new(block, column);
    for (int i = 0; block->info->roles.paths && i < (int)G_N_ELEMENTS(shapes); i++)
        add_wide(tabs,
                 button_new(hub, &(Button){shapes[i], NULL, shapes[i], "Add warps of this shape",
                                           choose_shape, has_shape, warper, i}));
    for (int i = 0; role->effects[i]; i++)
        add_wide(buttons, button_new(hub, &(Button){role->effects[i], NULL, role->effects[i],
                                                    "Add warps that do this", choose_effect,
                                                    is_chosen, warper, i}));
    return column;
}
