#include "panels/all_shapes.h"

#include <string.h>

#include "panels/instance_menu.h"
#include "view/shaper.h"
#include "widgets/buttons.h"

enum {
    MOST_HEIGHT = 140,
    LONGEST_NAME = 127, /* in bytes, as in darktable */
};

typedef struct {
    Tool tool; /* shows the shape while its menu is open */
    GtkWidget *column, *title, *menu;
    int id;               /* of that shape */
    GPtrArray *instances; /* as they were when the menu opened */
} AllShapes;

static void all_shapes_free(void *data)
{
    g_clear_pointer(&((AllShapes *)data)->instances, g_ptr_array_unref);
    g_free(data);
}

static mt_edit *edit_of(const AllShapes *all)
{
    return all->tool.editor->document->edit;
}

static char *name_of(const mt_shape *shape)
{
    return g_utf8_make_valid(
        shape->name && *shape->name ? shape->name : mt_shape_info(shape->kind)->name, -1);
}

static void draw(Tool *tool, cairo_t *cr)
{
    const AllShapes *all = (AllShapes *)tool;
    g_autoptr(mt_shape) shape = mt_edit_get_shape(edit_of(all), all->id, NULL);
    if (shape)
        shaper_draw_shape(shape, tool->editor, cr, TRUE);
}

/* ---- Changes ---- */

static void commit(const AllShapes *all, const char *label, const GError *error)
{
    notices_report(all->tool.editor->notices, error);
    document_changed(all->tool.editor->document, label, NULL);
    hub_tell(all->tool.editor->hub, EVENT_VIEW);
}

static void give_name(void *data, const char *name)
{
    const AllShapes *all = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_shape) shape = mt_edit_get_shape(edit_of(all), all->id, &error);
    if (shape) {
        g_free(shape->name);
        shape->name = g_strdup(name);
        if (strlen(name) > LONGEST_NAME)
            *g_utf8_prev_char(shape->name + LONGEST_NAME + 1) = 0;
        mt_edit_set_shape(edit_of(all), shape, &error);
    }
    commit(all, "shape renamed", error);
}

static void share(void *data, int join)
{
    const AllShapes *all = data;
    popover_close(all->menu);
    g_autoptr(GError) error = NULL;
    mask_share(edit_of(all), all->tool.editor->focus, all->id, join, &error);
    commit(all, "shape shared", error);
}

static void delete_shape(void *data, int unused G_GNUC_UNUSED)
{
    const AllShapes *all = data;
    popover_close(all->menu);
    mask_delete_shape(edit_of(all), all->id);
    commit(all, "shape deleted", NULL);
}

/* ---- A shape's menu ---- */

static void open_instance(void *data, int index)
{
    const AllShapes *all = data;
    popover_close(all->menu);
    editor_focus(all->tool.editor, ((mt_instance *)all->instances->pdata[index])->address);
}

static void add_item(AllShapes *all, const char *name, const char *text, void (*press)(void *, int),
                     int value)
{
    add(all->menu, list_button_new(all->tool.editor->hub,
                                   &(Button){name, NULL, text, NULL, press, NULL, all, value}));
}

static void add_joins(AllShapes *all, const mt_instance *instance, gboolean has_shapes)
{
    g_autofree char *title = instance_title(instance), *heading = g_strconcat("for ", title, NULL);
    add(all->menu, label_new(heading, "heading"));
    add_item(all, "share.union", has_shapes ? "add it to the mask" : "use it as the mask", share,
             MT_MEMBER_UNION);
    if (!has_shapes)
        return;
    add_item(all, "share.difference", "subtract it from the mask", share, MT_MEMBER_DIFFERENCE);
    add_item(all, "share.intersection", "intersect the mask with it", share,
             MT_MEMBER_INTERSECTION);
}

/* The instances that have the shape, and then the open one if it could. */
static void add_instances(AllShapes *all)
{
    const mt_instance *open = NULL;
    gboolean is_used = FALSE, open_has_shapes = FALSE;
    for (guint i = all->instances->len; i-- > 0;) {
        const mt_instance *instance = all->instances->pdata[i];
        const gboolean is_open = g_strcmp0(instance->address, all->tool.editor->focus) == 0;
        if (!instance->can_blend || !(instance->enabled || is_open))
            continue;
        g_autoptr(GArray) members = mask_members(edit_of(all), instance->address);
        g_autofree char *title = instance_title(instance);
        if (mask_find(members, all->id)) {
            if (!is_used)
                add(all->menu, label_new("used by", "heading"));
            is_used = TRUE;
            add_item(all, "shape.user", title, open_instance, (int)i);
        } else if (is_open) {
            open = instance;
            open_has_shapes = members->len > 0;
        }
    }
    if (open)
        add_joins(all, open, open_has_shapes);
    else
        add(all->menu, paragraph_new("Open another module to share this shape with it.", "note"));
}

static void stop_showing(AllShapes *all)
{
    if (all->tool.editor->armed == &all->tool)
        editor_arm(all->tool.editor, NULL);
}

static void show_menu(void *data, int id)
{
    AllShapes *all = data;
    g_autoptr(mt_shape) shape = mt_edit_get_shape(edit_of(all), id, NULL);
    g_autofree char *name = name_of(shape);
    g_clear_pointer(&all->instances, g_ptr_array_unref);
    all->instances = mt_edit_list_instances(edit_of(all));
    all->id = id;
    all->menu = column_new("menu");
    add(all->menu, prompt_new(name, "a name", give_name, all));
    add_instances(all);
    add(all->menu, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    add_item(all, "shape.delete", "delete it from all masks", delete_shape, 0);
    g_signal_connect_swapped(all->menu, "unmap", G_CALLBACK(stop_showing), all);
    popover_show(all->title, all->menu);
    editor_arm(all->tool.editor, &all->tool);
}

/* ---- The list ---- */

/* Spots belong to the module that retouches them. */
static GPtrArray *listed_shapes(const AllShapes *all)
{
    GPtrArray *shapes = g_ptr_array_new_with_free_func((GDestroyNotify)mt_shape_free);
    g_autoptr(GArray) ids = all->tool.editor->document ? mt_edit_list_shapes(edit_of(all)) : NULL;
    for (guint i = 0; ids && i < ids->len; i++) {
        g_autoptr(mt_shape) shape =
            mt_edit_get_shape(edit_of(all), g_array_index(ids, int, i), NULL);
        if (shape && shape->kind != MT_SHAPE_GROUP && shape->use == MT_USE_MASK && shape->count > 0)
            g_ptr_array_add(shapes, g_steal_pointer(&shape));
    }
    return shapes;
}

static gboolean sign(void *data, GString *signature)
{
    g_autoptr(GPtrArray) shapes = listed_shapes(data);
    for (guint i = 0; i < shapes->len; i++) {
        g_autofree char *name = name_of(shapes->pdata[i]);
        g_string_append_printf(signature, "%d %s\n", ((mt_shape *)shapes->pdata[i])->id, name);
    }
    return TRUE;
}

static gboolean is_shown(void *data, int id)
{
    AllShapes *all = data;
    return all->tool.editor->armed == &all->tool && all->id == id;
}

static void fill(void *data, GtkWidget *box)
{
    AllShapes *all = data;
    g_autoptr(GPtrArray) shapes = listed_shapes(all);
    gtk_widget_set_visible(all->column, shapes->len > 0);
    for (guint i = 0; i < shapes->len; i++) {
        const mt_shape *shape = shapes->pdata[i];
        g_autofree char *name = name_of(shape);
        add(box,
            list_button_new(all->tool.editor->hub, &(Button){"shapes.item", NULL, name, NULL,
                                                             show_menu, is_shown, all, shape->id}));
    }
}

GtkWidget *all_shapes_new(Editor *editor)
{
    static const ToolKind kind = {draw, .free = all_shapes_free};
    static const Contents contents = {EVENT_PHOTO | EVENT_EDIT, sign, fill};
    GtkWidget *column = column_new(NULL);
    AllShapes *all = g_new(AllShapes, 1);
    *all = (AllShapes){{&kind, editor}, column, add(column, row_new("title"))};
    tool_keep_with(&all->tool, column);
    add_wide(all->title, label_new("shapes", NULL));
    GtkWidget *list = column_new("listed");
    g_object_set(add(column, scroller_new(list)), "propagate-natural-height", TRUE,
                 "max-content-height", MOST_HEIGHT, NULL);
    gtk_widget_show_all(column);
    gtk_widget_set_no_show_all(column, TRUE);
    keep_filled(list, editor->hub, &contents, all);
    return column;
}
