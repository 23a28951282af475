/* The buttons that take up the tool for warps, each with what a new warp does. */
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
    editor_arm(warper->tool.editor, puts_away ? NULL : &warper->tool);
    hub_tell(warper->tool.editor->hub, EVENT_VIEW);
}

GtkWidget *warps_new(Block *block)
{
    const mt_warps_role *role = block->info->roles.warps;
    if (!role)
        return NULL;
    GtkWidget *buttons = row_new("actions");
    Warper *warper = warper_new(block, buttons);
    for (int i = 0; role->effects[i]; i++)
        add_wide(buttons, button_new(block->editor->hub,
                                     &(Button){role->effects[i], NULL, role->effects[i],
                                               "Show the warps, and add ones that do this",
                                               choose_effect, is_chosen, warper, i}));
    return buttons;
}
