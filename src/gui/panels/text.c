#include "panels/text.h"

#include <string.h>

#include "widgets/buttons.h"
#include "widgets/choosers.h"

typedef struct {
    Block *block;
    const mt_param *param;
    const char *label;
    char name[128]; /* of the widget */
    GtkWidget *widget;
    gboolean is_typed_in;
    GPtrArray *files; /* in the menu, ending with NULL */
} Text;

static void text_free(void *data)
{
    g_clear_pointer(&((Text *)data)->files, g_ptr_array_unref);
    g_free(data);
}

static char *stored_text(const Text *t)
{
    const char *stored = (char *)t->block->values + t->param->offset;
    return g_utf8_make_valid(stored, (gssize)strnlen(stored, t->param->size));
}

static gboolean has_room(const Text *t, const char *text)
{
    if (strlen(text) >= t->param->size)
        notices_say(t->block->editor->notices, NOTICE_FAILURE,
                    "That text may have %zu bytes at most", t->param->size - 1);
    return strlen(text) < t->param->size;
}

static void store(const Text *t, const char *text)
{
    char *stored = (char *)t->block->values + t->param->offset;
    if (!text || !t->block->editor->document || !has_room(t, text))
        return;
    memset(stored, 0, t->param->size);
    g_strlcpy(stored, text, t->param->size);
    block_commit(t->block, NULL);
}

static GtkWidget *browse_button_new(Text *t, const char *icon, const char *tip,
                                    void (*press)(void *, int))
{
    return button_new(
        t->block->editor->hub,
        &(Button){.name = "browse", .icon = icon, .tip = tip, .press = press, .data = t});
}

/* ---- Typed text ---- */

static void follow(void *data)
{
    Text *t = data;
    g_autofree char *text = stored_text(t);
    gtk_entry_set_text(GTK_ENTRY(t->widget), text);
    t->is_typed_in = FALSE;
}

static void note_typing(Text *t)
{
    t->is_typed_in = TRUE;
}

static void take(Text *t)
{
    t->is_typed_in = FALSE;
    store(t, gtk_entry_get_text(GTK_ENTRY(t->widget)));
}

static gboolean take_on_leaving(Text *t)
{
    if (t->is_typed_in)
        take(t);
    return GDK_EVENT_PROPAGATE;
}

/* What is being typed outlasts a change to another field. */
static void follow_unless_typed_in(void *t)
{
    if (!((Text *)t)->is_typed_in)
        follow(t);
}

static void browse_files(void *t, int unused G_GNUC_UNUSED)
{
    g_autofree char *path = choose_file(((Text *)t)->widget, NULL);
    store(t, path && g_utf8_validate(path, -1, NULL) ? path : NULL);
}

static void browse_fonts(void *t, int unused G_GNUC_UNUSED)
{
    g_autofree char *last = stored_text(t), *font = choose_font(((Text *)t)->widget, last);
    store(t, font);
}

static void add_entry(GtkWidget *column, Text *t)
{
    add(column, label_new(t->label, NULL));
    GtkWidget *row = add(column, row_new(NULL));
    t->widget = add_wide(row, named(gtk_entry_new(), t->name));
    if (t->param->flags & MT_PARAM_FILE)
        add(row, browse_button_new(t, "folder", "Choose a file", browse_files));
    if (t->param->flags & MT_PARAM_FONT)
        add(row, browse_button_new(t, "font", "Choose a font", browse_fonts));
    follow(t);
    g_signal_connect_swapped(t->widget, "changed", G_CALLBACK(note_typing), t);
    g_signal_connect_swapped(t->widget, "activate", G_CALLBACK(take), t);
    g_signal_connect_swapped(t->widget, "focus-out-event", G_CALLBACK(take_on_leaving), t);
    hub_listen(t->block->editor->hub, EVENT_EDIT, follow_unless_typed_in, t, t->widget);
}

/* ---- A menu of the files in a module's folders ---- */

static const mt_files_role *role_of(const Text *t)
{
    return t->block->info->roles.files;
}

static char **list_folders(const Text *t)
{
    return role_of(t)->list_folders(mt_context_conf(t->block->editor->context, "configdir"));
}

static gboolean is_offered(const Text *t, const char *name)
{
    return name_has_extension(name, role_of(t)->extensions) && g_utf8_validate(name, -1, NULL) &&
           strlen(name) < t->param->size;
}

static int by_name(const void *a, const void *b)
{
    return g_utf8_collate(*(char *const *)a, *(char *const *)b);
}

/* The edit's own file is listed even where it is missing. */
static GPtrArray *list_files(const Text *t)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(files, stored_text(t));
    g_auto(GStrv) folders = list_folders(t);
    for (char **folder = folders; *folder; folder++) {
        g_autoptr(GDir) dir = g_dir_open(*folder, 0, NULL);
        for (const char *name; dir && (name = g_dir_read_name(dir));)
            if (is_offered(t, name) &&
                !g_ptr_array_find_with_equal_func(files, name, g_str_equal, NULL))
                g_ptr_array_add(files, g_strdup(name));
    }
    g_ptr_array_sort(files, by_name);
    g_ptr_array_add(files, NULL);
    return files;
}

static int get_file(void *data)
{
    const Text *t = data;
    g_autofree char *name = stored_text(t);
    for (int i = 0; t->files->pdata[i]; i++)
        if (g_str_equal(t->files->pdata[i], name))
            return i;
    return -1;
}

static void set_file(void *t, int index)
{
    store(t, ((Text *)t)->files->pdata[index]);
}

/* A sidecar holds only the file's name, so the file is copied to where that is looked for. */
static void import_file(void *data, int unused G_GNUC_UNUSED)
{
    const Text *t = data;
    g_autofree char *path = choose_file(t->widget, role_of(t)->extensions);
    g_autofree char *name = path ? g_path_get_basename(path) : NULL;
    if (!name || !has_room(t, name))
        return;
    g_auto(GStrv) folders = list_folders(t);
    g_autoptr(GFile) file = g_file_new_for_path(path),
                     copy = g_file_new_build_filename(folders[0], name, NULL);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folders[0], 0777);
    if (g_file_equal(file, copy) ||
        g_file_copy(file, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, &error))
        store(t, name);
    notices_report(t->block->editor->notices, error);
}

static gboolean sign_menu(void *t, GString *signature)
{
    g_autofree char *name = stored_text(t);
    g_string_append(signature, name);
    return TRUE;
}

static void fill_menu(void *data, GtkWidget *box)
{
    Text *t = data;
    g_clear_pointer(&t->files, g_ptr_array_unref);
    t->files = list_files(t);
    GtkWidget *menu =
        choice_new(t->block->editor->hub, &(Choice){.name = t->name,
                                                    .label = t->label,
                                                    .titles = (const char *const *)t->files->pdata,
                                                    .get = get_file,
                                                    .set = set_file,
                                                    .data = t});
    add_wide(box, menu);
}

static void add_menu(GtkWidget *column, Text *t)
{
    static const Contents contents = {.events = EVENT_EDIT, .sign = sign_menu, .fill = fill_menu};
    t->widget = keep_filled(row_new(NULL), t->block->editor->hub, &contents, t);
    add(column,
        beside(t->widget,
               browse_button_new(t, "folder", "Add a file of your own to the list", import_file)));
}

GtkWidget *text_new(Block *block, const mt_param *param, const char *label)
{
    GtkWidget *column = column_new("text-field");
    Text *t = keep_with(column, g_new(Text, 1), text_free);
    *t = (Text){.block = block, .param = param, .label = label};
    g_snprintf(t->name, sizeof t->name, "%s.%s", block->info->name, param->name);
    (role_of(t) && g_str_equal(role_of(t)->field, param->name) ? add_menu : add_entry)(column, t);
    return column;
}
