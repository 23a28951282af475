/* The controls for cropping, straightening and turning. */
#include "model/changes.h"
#include "panels/form.h"
#include "view/cropper.h"
#include "view/pickers.h"

static const struct {
    const char *title;
    int long_side, short_side;
} aspects[] = {
    {"free", 0, 0},
    {"original", 1, 0},
    {"square", 1, 1},
    {"5 : 4", 5, 4},
    {"4 : 3", 4, 3},
    {"7 : 5", 7, 5},
    {"A4", 14142136, 10000000},
    {"3 : 2", 3, 2},
    {"16 : 10", 16, 10},
    {"16 : 9", 16, 9},
    {"2 : 1", 2, 1},
    {"65 : 24", 65, 24},
    {"3 : 1", 3, 1},
};

static int get_aspect(void *cropper)
{
    const mt_aspect aspect = cropper_get(cropper).aspect;
    if (aspect.long_side == 0)
        return 0;
    for (int i = 1; i < (int)G_N_ELEMENTS(aspects); i++)
        if ((gint64)aspects[i].short_side * aspect.long_side ==
            (gint64)aspects[i].long_side * aspect.short_side)
            return i;
    return -1;
}

static void set_aspect(void *cropper, int index)
{
    mt_aspect aspect = cropper_get(cropper).aspect;
    aspect.long_side = aspects[index].long_side;
    aspect.short_side = aspects[index].short_side;
    cropper_set_aspect(cropper, aspect);
}

static void swap_sides(void *cropper, int unused G_GNUC_UNUSED)
{
    mt_aspect aspect = cropper_get(cropper).aspect;
    aspect.is_swapped = !aspect.is_swapped;
    if (aspect.long_side != 0)
        cropper_set_aspect(cropper, aspect);
}

static int get_guides(void *cropper)
{
    return ((Cropper *)cropper)->guides;
}

static void set_guides(void *data, int index)
{
    Cropper *cropper = data;
    cropper->guides = index;
    hub_tell(cropper->tool.editor->hub, EVENT_VIEW);
}

/* The row with which a module straightens the picture, or NULL. */
static const mt_control *level_row_of(const mt_instance *instance)
{
    const mt_module_info *info = instance->info;
    if (!info || (info->traits & MT_TRAIT_DEPRECATED))
        return NULL;
    for (const mt_control *row = info->layout; !mt_control_is_end(row); row++)
        if (row->kind == MT_CONTROL_LEVEL && mt_module_field(info, row->field))
            return row;
    return NULL;
}

/* The angle and the tools of the first module that straightens. */
static void add_straightening(GtkWidget *column, Editor *editor)
{
    g_autoptr(GPtrArray) instances = mt_edit_list_instances(editor->document->edit);
    for (guint i = 0; i < instances->len; i++) {
        const mt_instance *instance = instances->pdata[i];
        const mt_control *row = level_row_of(instance);
        Block *block = row ? block_new(editor, instance->address) : NULL;
        if (!block)
            continue;
        GtkWidget *box = add(column, column_new(NULL));
        form_hold(box, block);
        add(box, control_new(block, block_field(block, row->field), 0, "angle", row->slider));
        add(box, levelling_new(block, row));
        return;
    }
}

GtkWidget *cropping_new(Block *block)
{
    static const char *const guides[] = {"thirds",    "golden section", "grid",
                                         "diagonals", "none",           NULL};
    if (!block->info->roles.crop)
        return NULL;
    const char *titles[G_N_ELEMENTS(aspects) + 1] = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(aspects); i++)
        titles[i] = aspects[i].title;
    Hub *hub = block->editor->hub;
    GtkWidget *column = column_new(NULL);
    if (!(block->info->traits & MT_TRAIT_DEPRECATED)) /* the old module has an angle of its own */
        add_straightening(column, block->editor);
    Cropper *cropper = cropper_new(block, column);
    GtkWidget *row = add(column, choice_new(hub, &(Choice){"crop.aspect", "aspect ratio", titles,
                                                           get_aspect, set_aspect, cropper}));
    add(row, button_new(hub, &(Button){"crop.swap", "turn-right", NULL, "Landscape or portrait",
                                       swap_sides, .data = cropper}));
    add(column, choice_new(hub, &(Choice){"crop.guides", "guides", guides, get_guides, set_guides,
                                          cropper}));
    return column;
}

GtkWidget *levelling_new(Block *block, const mt_control *row)
{
    if (!block_field(block, row->field))
        return NULL;
    GtkWidget *actions = row_new("actions");
    g_autofree char *name = g_strconcat(block->info->name, ".level", NULL);
    add_wide(actions, tool_button_new(level_new(block, row->field), name, "straighten by a line"));
    add_pickers(actions, block, row->names);
    level_take_up(block, row->field, actions);
    return actions;
}

static void turn(void *editor, int how)
{
    turn_picture(editor, how);
}

GtkWidget *turning_new(Block *block)
{
    static const char *const ways[][2] = {[MT_TURN_LEFT] = {"turn-left", "Turn left"},
                                          [MT_TURN_RIGHT] = {"turn-right", "Turn right"},
                                          [MT_TURN_MIRROR] = {"mirror", "Mirror left and right"},
                                          [MT_TURN_UPEND] = {"upend", "Mirror top and bottom"}};
    GtkWidget *row = row_new("actions");
    for (int i = 0; i < (int)G_N_ELEMENTS(ways); i++)
        add_wide(row,
                 button_new(block->editor->hub, &(Button){ways[i][0], ways[i][0], NULL, ways[i][1],
                                                          turn, NULL, block->editor, i}));
    return row;
}
