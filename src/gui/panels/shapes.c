#include "panels/shapes.h"

#include "panels/form.h"
#include "widgets/slider.h"

static const int joins[] = {MT_MEMBER_UNION, MT_MEMBER_INTERSECTION, MT_MEMBER_DIFFERENCE,
                            MT_MEMBER_EXCLUSION, MT_MEMBER_SUM};
static const char *const join_titles[] = {"union",     "intersection", "difference",
                                          "exclusion", "sum",          NULL};

/* Its formid is 0 if the shape has gone, as it may have until the list is made anew. */
static mt_member member_of(const Shaper *shaper, int id)
{
    g_autoptr(GArray) members = shaper->tool.editor->document ? shaper_members(shaper) : NULL;
    const mt_member *member = members ? mask_find(members, id) : NULL;
    return member ? *member : (mt_member){0};
}

/* ---- The selected shape ---- */

static mt_member selected(const Shaper *shaper)
{
    return member_of(shaper, shaper->selected);
}

static double get_opacity(void *shaper)
{
    return 100.0 * selected(shaper).opacity;
}

static void set_opacity(void *shaper, double percent)
{
    mt_member member = selected(shaper);
    member.opacity = (float)(percent / 100);
    shaper_put(shaper, &member, "opacity");
}

static int get_join(void *shaper)
{
    const mt_member member = selected(shaper);
    for (int i = 0; i < (int)G_N_ELEMENTS(joins); i++)
        if (member.state & joins[i])
            return i;
    return -1;
}

static void set_join(void *shaper, int index)
{
    mt_member member = selected(shaper);
    member.state = (member.state & (MT_MEMBER_UNION - 1)) | joins[index];
    shaper_put(shaper, &member, NULL);
}

/* ---- The list ---- */

static void select_shape(void *shaper, int id)
{
    editor_arm(((Shaper *)shaper)->tool.editor, NULL);
    shaper_select(shaper, id);
}

static gboolean is_selected(void *shaper, int id)
{
    return ((Shaper *)shaper)->selected == id;
}

static void invert_shape(void *shaper, int id)
{
    mt_member member = member_of(shaper, id);
    member.state ^= MT_MEMBER_INVERTED;
    shaper_put(shaper, &member, NULL);
}

static gboolean is_shape_inverted(void *shaper, int id)
{
    return (member_of(shaper, id).state & MT_MEMBER_INVERTED) != 0;
}

static void remove_shape(void *shaper, int id)
{
    shaper_remove(shaper, id);
}

static gboolean sign_list(void *data, GString *signature)
{
    const Shaper *shaper = data;
    if (!shaper->tool.editor->document)
        return FALSE;
    g_autoptr(GArray) members = shaper_members(shaper);
    for (guint i = 0; i < members->len; i++) {
        g_autoptr(mt_shape) shape = mt_edit_get_shape(
            shaper->tool.editor->document->edit, g_array_index(members, mt_member, i).formid, NULL);
        g_string_append_printf(signature, "%d %s\n", shape->id, shape->name ? shape->name : "");
    }
    g_string_append_printf(signature, "%d", shaper->selected);
    return TRUE;
}

static GtkWidget *shape_row_new(Shaper *shaper, int id)
{
    Hub *hub = shaper->tool.editor->hub;
    g_autoptr(mt_shape) shape = mt_edit_get_shape(shaper->tool.editor->document->edit, id, NULL);
    g_autofree char *name = g_utf8_make_valid(
        shape->name && *shape->name ? shape->name : mt_shape_info(shape->kind)->name, -1);
    GtkWidget *row = row_new(NULL);
    add_wide(row, list_button_new(hub, &(Button){name, NULL, name, NULL, select_shape, is_selected,
                                                 shaper, id}));
    if (shaper->use == MT_USE_MASK)
        add(row, button_new(hub, &(Button){"shape.invert", "invert", NULL, "Invert this shape",
                                           invert_shape, is_shape_inverted, shaper, id}));
    add(row, button_new(hub, &(Button){"shape.remove", "close", NULL, "Remove this shape",
                                       remove_shape, NULL, shaper, id}));
    return row;
}

/* Spots are too many to list, and are picked in the picture. */
static void fill_list(void *data, GtkWidget *box)
{
    Shaper *shaper = data;
    Hub *hub = shaper->tool.editor->hub;
    const gboolean is_mask = shaper->use == MT_USE_MASK;
    g_autoptr(GArray) members = shaper_members(shaper);
    for (guint i = 0; i < members->len; i++)
        if (is_mask || is_selected(shaper, g_array_index(members, mt_member, i).formid))
            add(box, shape_row_new(shaper, g_array_index(members, mt_member, i).formid));
    if (!selected(shaper).formid)
        return;
    if (is_mask && get_join(shaper) >= 0)
        add(box, choice_new(hub, &(Choice){"shape.join", "joins by", join_titles, get_join,
                                           set_join, shaper}));
    add(box, slider_new(hub, &(Slider){"shape.opacity",
                                       "shape opacity",
                                       "%",
                                       {0, 100},
                                       {0, 100},
                                       100,
                                       TRUE,
                                       .get = get_opacity,
                                       .set = set_opacity,
                                       .data = shaper}));
}

GtkWidget *shape_list_new(Shaper *shaper)
{
    static const Contents contents = {EVENT_EDIT | EVENT_VIEW, sign_list, fill_list};
    return keep_filled(column_new(NULL), shaper->tool.editor->hub, &contents, shaper);
}

void add_shape_buttons(GtkWidget *row, Shaper *shaper)
{
    static const mt_shape_kind kinds[] = {MT_SHAPE_CIRCLE, MT_SHAPE_ELLIPSE, MT_SHAPE_PATH,
                                          MT_SHAPE_BRUSH, MT_SHAPE_GRADIENT};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (kinds[i] != MT_SHAPE_GRADIENT || shaper->use == MT_USE_MASK)
            add_wide(row, sketcher_button_new(shaper, kinds[i]));
}

/* ---- The whole mask ---- */

static gboolean is_inverted(void *block, int unused G_GNUC_UNUSED)
{
    return (int)block_get(block, "mask_combine") & MT_COMBINE_INVERTED;
}

static void invert(void *block, int unused G_GNUC_UNUSED)
{
    block_put(block, "mask_combine", (int)block_get(block, "mask_combine") ^ MT_COMBINE_INVERTED);
    block_commit(block, NULL);
}

static gboolean shows_mask(void *editor, int unused G_GNUC_UNUSED)
{
    return ((Editor *)editor)->preview->shows_mask;
}

static void toggle_mask(void *data, int unused G_GNUC_UNUSED)
{
    Editor *editor = data;
    editor->preview->shows_mask ^= TRUE;
    hub_tell(editor->hub, EVENT_VIEW);
}

GtkWidget *shapes_new(Block *block)
{
    Hub *hub = block->editor->hub;
    GtkWidget *column = column_new(NULL), *row = add(column, row_new("actions"));
    Shaper *shaper = shaper_new(block, MT_USE_MASK, column);
    add_shape_buttons(row, shaper);
    gtk_widget_set_margin_start(
        add_wide(row, button_new(hub, &(Button){"blend.invert", "invert", NULL, "Invert the mask",
                                                invert, is_inverted, block})),
        14);
    add_wide(row, button_new(hub, &(Button){"blend.overlay", "mask", NULL,
                                            "Show the mask over the picture (M)", toggle_mask,
                                            shows_mask, block->editor}));
    add(column, shape_list_new(shaper));
    return column;
}
