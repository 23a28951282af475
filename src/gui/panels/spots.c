/* Spots. Each is a drawn shape, and one element in the module's arrays that says what it does. */
#include "panels/form.h"
#include "panels/shapes.h"

typedef struct {
    Block *block;
    const mt_spots_role *role;
    Shaper *shaper;
    int tool; /* for new spots */
} Spots;

static int room_for_spots(const Spots *spots)
{
    return mt_param_count(block_field(spots->block, spots->role->shape_field));
}

static int shape_of(const Spots *spots, int spot)
{
    return (int)block_at(spots->block, spots->role->shape_field, spot);
}

/* -1 if there is none. An unused element has the id 0. */
static int spot_of(const Spots *spots, int id)
{
    for (int spot = 0; spot < room_for_spots(spots); spot++)
        if (shape_of(spots, spot) == id)
            return spot;
    return -1;
}

/* The fields that have an element for each spot are the members of an array of structs. */
static void clear_spot(const Spots *spots, int spot)
{
    for (const mt_param *param = spots->block->info->params; param->name; param++)
        if (param->stride)
            mt_param_put(param, spots->block->values, spot, 0);
}

static void add_spot(const Spots *spots, const mt_member *member)
{
    Block *block = spots->block;
    const int spot = spot_of(spots, 0);
    if (spot < 0) {
        mask_remove(block->editor->document->edit, block->address, member);
        notices_say(block->editor->notices, NOTICE_FAILURE,
                    "This instance has no room for more spots. Duplicate it and reset the copy.");
        return;
    }
    spots->role->start(block->values, spot);
    block_put_at(block, spots->role->shape_field, spot, member->formid);
    block_choose_at(block, spots->role->tool_field, spot, spots->role->tools[spots->tool].name);
}

static void match_spots_to_shapes(void *data)
{
    const Spots *spots = data;
    Block *block = spots->block;
    g_autoptr(GArray) members = shaper_members(spots->shaper);
    for (int spot = 0; spot < room_for_spots(spots); spot++)
        if (shape_of(spots, spot) != 0 && !mask_find(members, shape_of(spots, spot)))
            clear_spot(spots, spot);
    const mt_member *newest = mask_find(members, spots->shaper->selected);
    if (newest && spot_of(spots, newest->formid) < 0)
        add_spot(spots, newest);
    mt_edit_set_params(block->editor->document->edit, block->address, block->values, NULL);
}

static void choose_tool(void *data, int tool)
{
    Spots *spots = data;
    spots->tool = tool;
    spots->shaper->use = spots->role->tools[tool].use;
    hub_tell(spots->block->editor->hub, EVENT_VIEW);
}

static gboolean is_chosen(void *spots, int tool)
{
    return ((Spots *)spots)->tool == tool;
}

/* ---- The selected spot's fields ---- */

static int selected_spot(const Spots *spots)
{
    return spots->shaper->selected ? spot_of(spots, spots->shaper->selected) : -1;
}

static gboolean is_shown(const Spots *spots, int spot, const mt_param *param)
{
    return param->stride && spots->role->shows(spots->block->values, spot, param);
}

static gboolean sign_fields(void *data, GString *signature)
{
    const Spots *spots = data;
    const int spot = selected_spot(spots);
    if (spot >= 0)
        g_string_printf(signature, "%d", spots->shaper->selected);
    for (const mt_param *param = spots->block->info->params; spot >= 0 && param->name; param++)
        if (is_shown(spots, spot, param))
            g_string_append_printf(signature, " %s", param->name);
    return spots->block->editor->document != NULL;
}

static void fill_fields(void *data, GtkWidget *box)
{
    const Spots *spots = data;
    Block *block = spots->block;
    const int spot = selected_spot(spots);
    if (spot < 0)
        return;
    g_autofree char *heading =
        g_strconcat("this spot: ", block_choice_at(block, spots->role->tool_field, spot), NULL);
    add(box, label_new(heading, "heading"));
    for (const mt_param *param = block->info->params; param->name; param++)
        if (is_shown(spots, spot, param))
            add(box, control_new(block, param, spot, param->label, (mt_range){0}));
}

GtkWidget *spots_new(Block *block)
{
    static const Contents fields = {EVENT_EDIT | EVENT_VIEW, sign_fields, fill_fields};
    const mt_spots_role *role = block->info->roles.spots;
    if (!role || !block_field(block, role->shape_field) || !block_field(block, role->tool_field))
        return NULL;
    Hub *hub = block->editor->hub;
    GtkWidget *column = column_new(NULL), *tabs = add(column, row_new("tabs"));
    Spots *spots = keep_with(column, g_new(Spots, 1), g_free);
    *spots = (Spots){block, role, shaper_new(block, role->tools[0].use, column)};
    spots->shaper->before_commit = match_spots_to_shapes;
    spots->shaper->before_commit_data = spots;
    for (int i = 0; role->tools[i].name; i++) {
        const char *name = role->tools[i].name;
        add_wide(tabs, button_new(hub, &(Button){name, NULL, name, "What new spots do", choose_tool,
                                                 is_chosen, spots, i}));
    }
    add_shape_buttons(add(column, row_new("actions")), spots->shaper);
    add(column, keep_filled(column_new(NULL), hub, &fields, spots));
    add(column, shape_list_new(spots->shaper));
    return column;
}
