/* The current photo's versions, to choose, make, name and remove. */
#include "lighttable/lighttable.h"
#include "model/chosen.h"

typedef struct {
    Editor *editor;
    LeaveFunc may_leave;
    void *leave_data;
    GtkWidget *title;
    GPtrArray *listed; /* empty for a photo with one version */
    GPtrArray *named;  /* the one whose name is being asked for */
} Versions;

static void versions_free(void *data)
{
    Versions *v = data;
    g_ptr_array_unref(v->listed);
    g_ptr_array_unref(v->named);
    g_free(v);
}

static GPtrArray *only(const Versions *v, int index)
{
    GPtrArray *entries = entries_new();
    g_ptr_array_add(entries, entry_ref(v->listed->pdata[index]));
    return entries;
}

static gboolean is_current(void *data, int index)
{
    const Versions *v = data;
    return (guint)index < v->listed->len && v->listed->pdata[index] == v->editor->current;
}

static void choose(void *data, int index)
{
    const Versions *v = data;
    g_autoptr(GPtrArray) entries = only(v, index);
    if (v->may_leave(v->leave_data))
        editor_go(v->editor, entries->pdata[0]);
}

static void make(void *data, int unused G_GNUC_UNUSED)
{
    const Versions *v = data;
    if (v->may_leave(v->leave_data))
        chosen_add_version(v->editor);
}

static void remove_one(void *data, int index)
{
    const Versions *v = data;
    g_autoptr(GPtrArray) entries = only(v, index);
    entries_remove_version(v->editor, entries);
}

static void give_name(void *data, const char *name)
{
    const Versions *v = data;
    entries_annotate(v->editor, v->named, &(mt_annotation_change){.version_name = name});
}

static void ask_for_name(void *data, int index)
{
    Versions *v = data;
    g_ptr_array_unref(v->named);
    v->named = only(v, index);
    const mt_annotations *notes = ((Entry *)v->named->pdata[0])->facts.notes;
    GtkWidget *menu = column_new("menu");
    add(menu, label_new("call this version", "heading"));
    add(menu, prompt_new(notes ? notes->version_name : "", "a name", give_name, v));
    popover_show(v->title, menu);
}

static int by_number(const void *a, const void *b)
{
    return (*(const Entry *const *)a)->version - (*(const Entry *const *)b)->version;
}

static gboolean sign(void *data, GString *signature)
{
    const Versions *v = data;
    const Entry *current = v->editor->current;
    const GPtrArray *all = v->editor->folder->entries;
    g_ptr_array_set_size(v->listed, 0);
    for (guint i = 0; current && current->has_versions && i < all->len; i++)
        if (g_str_equal(((Entry *)all->pdata[i])->path, current->path))
            g_ptr_array_add(v->listed, entry_ref(all->pdata[i]));
    g_ptr_array_sort(v->listed, by_number);
    for (guint i = 0; i < v->listed->len; i++) {
        g_autofree char *title = entry_version_title(v->listed->pdata[i]);
        g_string_append_printf(signature, "%s %d\n", title, is_current(data, (int)i));
    }
    return TRUE;
}

static void fill(void *data, GtkWidget *box)
{
    Versions *v = data;
    Hub *hub = v->editor->hub;
    for (int i = 0; i < (int)v->listed->len; i++) {
        const Entry *entry = v->listed->pdata[i];
        g_autofree char *title = entry_version_title(entry);
        g_autofree char *name = g_strdup_printf("version-%d", entry->version);
        GtkWidget *row = add(box, row_new("listed"));
        add_wide(row, list_button_new(
                          hub, &(Button){name, NULL, title, NULL, choose, is_current, v, i}));
        if (!is_current(v, i))
            continue;
        add(row, button_new(hub, &(Button){"name-version", "edited", NULL, "Name this version",
                                           ask_for_name, NULL, v, i}));
        add(row, button_new(hub, &(Button){"remove-version", "close", NULL, "Remove this version",
                                           remove_one, NULL, v, i}));
    }
}

GtkWidget *versions_new(Editor *editor, LeaveFunc may_leave, void *data)
{
    static const Contents contents = {EVENT_FOLDER, sign, fill};
    GtkWidget *column = column_new(NULL);
    Versions *v = keep_with(column, g_new(Versions, 1), versions_free);
    *v = (Versions){editor,        may_leave,    data, add(column, row_new("title")),
                    entries_new(), entries_new()};
    add_wide(v->title, label_new("versions", NULL));
    add(v->title,
        button_new(editor->hub, &(Button){"add-version", "plus", NULL,
                                          "Make a new version (Ctrl+D)", make, .data = v}));
    add(column, keep_filled(column_new(NULL), editor->hub, &contents, v));
    return column;
}
