#include "panels/instance_menu.h"

#include "model/mask.h"
#include "widgets/buttons.h"

typedef struct {
    Editor *editor;
    char *address;
    GtkWidget *button, *box;
    /* As they were when the menu opened. */
    GPtrArray *instances;
    const mt_instance *own;
} Menu;

static void menu_free(void *data)
{
    Menu *menu = data;
    g_clear_pointer(&menu->instances, g_ptr_array_unref);
    g_free(menu->address);
    g_free(menu);
}

char *instance_title(const mt_instance *instance)
{
    const char *name = instance->info ? instance->info->label : instance->module;
    g_autofree char *title = !instance->info   ? g_strdup_printf("%s (missing)", name)
                             : instance->label ? g_strdup_printf("%s · %s", name, instance->label)
                             : instance->number ? g_strdup_printf("%s · %d", name, instance->number)
                                                : g_strdup(name);
    return g_utf8_make_valid(title, -1);
}

static mt_edit *edit_of(const Menu *menu)
{
    return menu->editor->document->edit;
}

static void commit(const Menu *menu, const char *what, const GError *error)
{
    g_autofree char *title = instance_title(menu->own);
    g_autofree char *label = g_strconcat(title, ", ", what, NULL);
    notices_report(menu->editor->notices, error);
    document_changed(menu->editor->document, label, NULL);
}

/* ---- Changes ---- */

/* Spots are not copied, since they would be retouched twice. */
static void copy_settings(const Menu *menu, const char *to, GError **error)
{
    mt_edit *edit = edit_of(menu);
    mt_blend_params blend;
    if (!menu->own->info->roles.spots && mt_edit_duplicate_params(edit, menu->address, to, error) &&
        menu->own->can_blend && mt_edit_get_blend(edit, menu->address, &blend, error)) {
        blend.mask_id = mask_clone(edit, blend.mask_id);
        mt_edit_set_blend(edit, to, &blend, error);
    }
}

static void add_instance(void *data, int is_duplicate)
{
    const Menu *menu = data;
    popover_close(menu->box);
    g_autoptr(GError) error = NULL;
    g_autofree char *address = mt_edit_add_instance(edit_of(menu), menu->address, &error);
    if (address && is_duplicate)
        copy_settings(menu, address, &error);
    commit(menu, is_duplicate ? "duplicated" : "new instance", error);
    if (address)
        editor_focus(menu->editor, address);
}

static void remove_instance(void *data, int unused G_GNUC_UNUSED)
{
    const Menu *menu = data;
    popover_close(menu->box);
    editor_focus(menu->editor, NULL);
    mt_edit_remove(edit_of(menu), menu->address);
    commit(menu, "removed", NULL);
}

static void move_past(void *data, int index)
{
    const Menu *menu = data;
    const mt_instance *other = menu->instances->pdata[index];
    popover_close(menu->box);
    g_autoptr(GError) error = NULL;
    mt_edit_move(edit_of(menu), menu->address, other->address, &error);
    commit(menu, "moved", error);
}

static void give_name(void *data, const char *name)
{
    const Menu *menu = data;
    g_autoptr(GError) error = NULL;
    mt_edit_set_label(edit_of(menu), menu->address, name, &error);
    commit(menu, "renamed", error);
}

static void drop_name(void *data, int unused G_GNUC_UNUSED)
{
    popover_close(((Menu *)data)->box);
    give_name(data, "");
}

/* ---- The menu ---- */

static void add_item(Menu *menu, const char *name, const char *text, void (*press)(void *, int),
                     int value)
{
    add(menu->box, list_button_new(menu->editor->hub,
                                   &(Button){name, NULL, text, NULL, press, NULL, menu, value}));
}

/* Past the nearest instance that is on, or that is of the same module, if it may go there. Later in
 * the pipeline is higher in the list. */
static void add_move(Menu *menu, guint from, int step)
{
    for (guint i = from + step; i < menu->instances->len; i += step) {
        const mt_instance *other = menu->instances->pdata[i];
        if (!other->enabled && !g_str_equal(other->module, menu->own->module))
            continue;
        g_autoptr(mt_edit) trial = mt_edit_copy(edit_of(menu), menu->editor->context);
        g_autofree char *title = instance_title(other);
        g_autofree char *text = g_strconcat(step > 0 ? "move above " : "move below ", title, NULL);
        if (mt_edit_move(trial, menu->address, other->address, NULL))
            add_item(menu, step > 0 ? "instance.up" : "instance.down", text, move_past, (int)i);
        return;
    }
}

static gboolean has_address(const void *instance, const void *address)
{
    return g_str_equal(((const mt_instance *)instance)->address, address);
}

static void show(void *data, int unused G_GNUC_UNUSED)
{
    Menu *menu = data;
    guint index;
    g_clear_pointer(&menu->instances, g_ptr_array_unref);
    menu->instances = mt_edit_list_instances(edit_of(menu));
    if (!g_ptr_array_find_with_equal_func(menu->instances, menu->address, has_address, &index))
        return;
    const mt_instance *own = menu->own = menu->instances->pdata[index];
    menu->box = column_new("menu");
    if (!own->is_single) {
        add_item(menu, "instance.new", "new instance", add_instance, FALSE);
        add_item(menu, "instance.duplicate", "duplicate", add_instance, TRUE);
    }
    if (!own->is_fixed) {
        add_move(menu, index, 1);
        add_move(menu, index, -1);
    }
    if (own->label)
        add_item(menu, "instance.unname", "remove its name", drop_name, 0);
    if (own->number > 0)
        add_item(menu, "instance.remove", "remove this instance", remove_instance, 0);
    add(menu->box, label_new("call this instance", "heading"));
    GtkWidget *prompt =
        add(menu->box, prompt_new(own->label ? own->label : "", "a name", give_name, menu));
    popover_show(menu->button, menu->box);
    gtk_widget_grab_focus(prompt);
}

GtkWidget *instance_menu_new(Editor *editor, const mt_instance *instance)
{
    Menu *menu = g_memdup2(&(Menu){editor, g_strdup(instance->address)}, sizeof(Menu));
    menu->button =
        button_new(editor->hub, &(Button){"instances", "duplicate", NULL,
                                          "Add, name or move an instance", show, .data = menu});
    keep_with(menu->button, menu, menu_free);
    return menu->button;
}
