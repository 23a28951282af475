#include "panels/modules.h"

#include "panels/module_panel.h"
#include "panels/quick.h"
#include "panels/search.h"
#include "widgets/buttons.h"

/* The tabs that are not groups. */
enum {
    QUICK = -1,
    ACTIVE, /* the modules that are on */
};

typedef struct {
    Editor *editor;
    GtkWidget *search, *scroller, *open_panel;
    int group;
} Modules;

static const char *wanted_text(const Modules *modules)
{
    return gtk_entry_get_text(GTK_ENTRY(modules->search));
}

static gboolean is_shown(const Modules *modules, const mt_instance *instance)
{
    if (g_strcmp0(instance->address, modules->editor->focus) == 0)
        return TRUE;
    if (*wanted_text(modules))
        return search_rank(wanted_text(modules), instance) > 0;
    if (modules->group == QUICK)
        return FALSE;
    if (modules->group == ACTIVE || !instance->info)
        return instance->enabled;
    return mt_module_is_in_group(instance->info, modules->group);
}

/* They give way to the panel that one of them has opened. */
static gboolean shows_quick_sliders(const Modules *modules)
{
    return modules->group == QUICK && modules->editor->document && !modules->editor->focus &&
           !*wanted_text(modules);
}

static GPtrArray *shown_instances(const Modules *modules)
{
    const Document *document = modules->editor->document;
    GPtrArray *instances = document ? mt_edit_list_instances(document->edit) : g_ptr_array_new();
    for (guint i = instances->len; i-- > 0;)
        if (!is_shown(modules, instances->pdata[i]))
            g_ptr_array_remove_index(instances, i);
    return instances;
}

/* The last photo's panels stay while the next is being opened. */
static gboolean sign(void *data, GString *signature)
{
    const Modules *modules = data;
    const Editor *editor = modules->editor;
    if (editor->path && !editor->document && !editor->notices->of[NOTICE_PICTURE].text)
        return FALSE;
    g_autoptr(GPtrArray) instances = shown_instances(modules);
    for (guint i = 0; i < instances->len; i++) {
        const mt_instance *instance = instances->pdata[i];
        g_string_append_printf(signature, "%s %d %s\n", instance->address, instance->info != NULL,
                               instance->label ? instance->label : "");
    }
    g_string_append_printf(signature, "%s %d", editor->focus ? editor->focus : "",
                           shows_quick_sliders(modules));
    return TRUE;
}

static void fill(void *data, GtkWidget *box)
{
    Modules *modules = data;
    g_autoptr(GPtrArray) instances = shown_instances(modules);
    modules->open_panel = NULL;
    for (guint i = instances->len; i-- > 0;) {
        const mt_instance *instance = instances->pdata[i];
        GtkWidget *panel = add(box, module_panel_new(modules->editor, instance));
        if (g_strcmp0(instance->address, modules->editor->focus) == 0)
            modules->open_panel = panel;
    }
    if (shows_quick_sliders(modules))
        add(box, quick_new(modules->editor));
    if (instances->len == 0 && *wanted_text(modules))
        add(box, paragraph_new("No module matches.", "note"));
}

/* Once it has its place. */
static void reveal_open_panel(Modules *modules)
{
    GtkAllocation place;
    if (!modules->open_panel)
        return;
    gtk_widget_get_allocation(g_steal_pointer(&modules->open_panel), &place);
    gtk_adjustment_clamp_page(
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(modules->scroller)), place.y,
        place.y + place.height);
}

static void choose_group(void *data, int group)
{
    Modules *modules = data;
    modules->group = group;
    gtk_entry_set_text(GTK_ENTRY(modules->search), "");
    editor_focus(modules->editor, NULL);
}

static gboolean is_chosen(void *data, int group)
{
    const Modules *modules = data;
    return modules->group == group && !*wanted_text(modules);
}

static void search(const Modules *modules)
{
    editor_focus(modules->editor, NULL);
}

static void open_found(const Modules *modules)
{
    g_autoptr(GPtrArray) instances = shown_instances(modules);
    const mt_instance *best = NULL;
    int best_rank = 0;
    for (guint i = 0; i < instances->len; i++) {
        const mt_instance *instance = instances->pdata[i];
        const int rank = search_rank(wanted_text(modules), instance);
        if (!best || rank > best_rank) {
            best = instance;
            best_rank = rank;
        }
    }
    if (best)
        editor_focus(modules->editor, best->address);
    gtk_window_set_focus(GTK_WINDOW(gtk_widget_get_toplevel(modules->search)), NULL);
}

GtkWidget *modules_new(Editor *editor, GtkWidget **entry)
{
    static const Contents contents = {EVENT_PHOTO | EVENT_EDIT | EVENT_FOCUS, sign, fill};
    GtkWidget *column = column_new("modules"),
              *tabs = add(column, styled(row_new("tabs"), "groups"));
    Modules *modules = keep_with(column, g_new(Modules, 1), g_free);
    *entry = add(column, g_object_new(GTK_TYPE_ENTRY, "name", "search", "placeholder-text",
                                      "search modules", NULL));
    *modules = (Modules){.editor = editor, .search = *entry, .group = QUICK};
    for (int i = QUICK; i <= ACTIVE || mt_group_name(i); i = i > 0 ? i << 1 : i + 1) {
        const char *title = i == QUICK ? "quick" : i == ACTIVE ? "active" : mt_group_name(i);
        add_wide(tabs, button_new(editor->hub, &(Button){title, NULL, title, NULL, choose_group,
                                                         is_chosen, modules, i}));
    }
    GtkWidget *list = keep_filled(column_new(NULL), editor->hub, &contents, modules);
    modules->scroller = add_wide(column, scroller_new(list));
    g_signal_connect_data(list, "size-allocate", G_CALLBACK(reveal_open_panel), modules, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_swapped(*entry, "changed", G_CALLBACK(search), modules);
    g_signal_connect_swapped(*entry, "activate", G_CALLBACK(open_found), modules);
    return column;
}
