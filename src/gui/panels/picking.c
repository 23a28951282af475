#include "panels/picking.h"

#include "panels/form.h"
#include "view/dropper.h"
#include "view/guides.h"

#define NEEDS_NO_AREA (MT_PICKER_OF_GUIDE | MT_PICKER_OF_UPRIGHTS | MT_PICKER_OF_LEVELS)

typedef struct {
    Block *block;
    const mt_picker *picker;
    Tool *dropper; /* NULL if it always takes the whole picture */
} Picking;

static gboolean is_armed(void *data, int unused G_GNUC_UNUSED)
{
    const Picking *p = data;
    return p->dropper && p->block->editor->armed == p->dropper;
}

/* As in darktable, a dropper that suits the whole picture starts with that. */
static void pick(void *data, int unused)
{
    const Picking *p = data;
    Editor *editor = p->block->editor;
    const gboolean puts_away = is_armed(data, unused);
    if (!puts_away && (p->picker->flags & MT_PICKER_OF_WHOLE))
        meter_pick(editor->meter, p->block->address, &(mt_pick){.picker = p->picker->name});
    editor_arm(editor, puts_away ? NULL : p->dropper);
}

GtkWidget *picker_button_new(Block *block, const mt_picker *picker, gboolean has_label)
{
    const gboolean is_automatic =
        (picker->flags & MT_PICKER_OF_WHOLE) && (has_label || (picker->flags & NEEDS_NO_AREA));
    Picking *p = g_new(Picking, 1);
    *p = (Picking){.block = block, .picker = picker};
    if (!is_automatic)
        p->dropper = dropper_new(block->editor, block->address, picker->name, picker->purpose);
    g_autofree char *name = g_strconcat(block->info->name, ".pick ", picker->name, NULL);
    const char *label = picker->label ? picker->label : picker->name;
    GtkWidget *button = button_new(block->editor->hub, &(Button){.name = name,
                                                                 .icon = has_label      ? NULL
                                                                         : is_automatic ? "wand"
                                                                                        : "pick",
                                                                 .text = has_label ? label : NULL,
                                                                 .tip = picker->purpose,
                                                                 .press = pick,
                                                                 .is_on = is_armed,
                                                                 .data = p});
    if (p->dropper)
        tool_keep_with(p->dropper, button);
    keep_with(button, p, g_free);
    return button;
}

GtkWidget *with_dropper(GtkWidget *control, Block *block, const mt_param *param, int index)
{
    g_autofree char *place =
        index < 0 ? g_strdup(param->name) : g_strdup_printf("%s[%d]", param->name, index);
    for (const mt_picker *picker = block->info->pickers; picker && picker->name; picker++)
        if (g_strcmp0(picker->beside, place) == 0)
            return beside(control, picker_button_new(block, picker, FALSE));
    return control;
}

void add_pickers(GtkWidget *box, Block *block, const char *const *names)
{
    for (; names && *names; names++)
        if (mt_module_picker(block->info, *names))
            add_wide(box, picker_button_new(block, mt_module_picker(block->info, *names), TRUE));
}

GtkWidget *pickers_new(Block *block, const mt_control *row)
{
    GtkWidget *actions = row_new("actions");
    add_pickers(actions, block, row->names);
    return actions;
}

GtkWidget *guiding_new(Block *block, const mt_control *row)
{
    if (!row->names || !row->names[0])
        return NULL;
    GtkWidget *actions = row_new("actions");
    g_autofree char *name = g_strconcat(block->info->name, ".guides", NULL);
    add_wide(actions, tool_button_new(guides_new(block, row->names[0]), name, "draw guide lines"));
    return actions;
}
