/* darktable's styles come in menus, which are opened here one level at a time. */
#include "panels/styles.h"

#include <string.h>

#include "panels/module_chooser.h"
#include "widgets/buttons.h"

/* darktable marks the words of its own styles for translation so. */
#define TRANSLATED "_l10n_"

typedef struct {
    Editor *editor;
    GtkWidget *header;
    gboolean chooses_when_saving;
    char *menu;       /* the open one, with its last bar; empty at the top */
    GPtrArray *items; /* in it: whole names of styles, and of menus with their last bar */
} Styles;

static void styles_free(void *data)
{
    Styles *styles = data;
    g_ptr_array_unref(styles->items);
    g_free(styles->menu);
    g_free(styles);
}

/* Without its menus. Free with g_free. */
static char *title_of(const char *name)
{
    g_autofree char *whole = g_strndup(name, strlen(name) - g_str_has_suffix(name, "|"));
    const char *last = strrchr(whole, '|') ? strrchr(whole, '|') + 1 : whole;
    return g_filename_display_name(last +
                                   (g_str_has_prefix(last, TRANSLATED) ? strlen(TRANSLATED) : 0));
}

/* ---- Applying ---- */

static void open_menu(Styles *styles, char *menu)
{
    g_free(styles->menu);
    styles->menu = menu;
    hub_tell(styles->editor->hub, EVENT_STYLES);
}

static void go_back(void *data, int unused G_GNUC_UNUSED)
{
    Styles *styles = data;
    const char *bar = g_strrstr_len(styles->menu, (gssize)strlen(styles->menu) - 1, "|");
    open_menu(styles, g_strndup(styles->menu, bar ? bar + 1 - styles->menu : 0));
}

static void take_item(void *data, int index)
{
    Styles *styles = data;
    const char *name = styles->items->pdata[index];
    if (g_str_has_suffix(name, "|"))
        open_menu(styles, g_strdup(name));
    else
        chosen_apply_style(styles->editor, name, NULL);
}

static void apply_in_part(void *data, int index)
{
    const Styles *styles = data;
    Editor *editor = styles->editor;
    g_autofree char *name = g_strdup(styles->items->pdata[index]), *title = title_of(name);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) instances = mt_style_list_pastable(editor->context, name, &error);
    ModuleChoice choice = {0};
    notices_report(editor->notices, error);
    if (instances &&
        module_chooser_run(styles->header, &(ModuleQuestion){title, "Apply", instances, TRUE},
                           &choice))
        chosen_apply_style(editor, name, &choice);
    g_strfreev(choice.addresses);
}

/* ---- Saving ---- */

static void save_in_part(const Styles *styles, const char *name, GError **error)
{
    const Editor *editor = styles->editor;
    g_autoptr(GPtrArray) instances = mt_edit_list_pastable(editor->document->edit);
    ModuleChoice choice = {0};
    if (module_chooser_run(styles->header, &(ModuleQuestion){name, "Save", instances, FALSE},
                           &choice) &&
        editor->document)
        mt_edit_save_style_chosen(editor->document->edit, name,
                                  (const char *const *)choice.addresses, error);
    g_strfreev(choice.addresses);
}

static void save(void *data, const char *name)
{
    const Styles *styles = data;
    Editor *editor = styles->editor;
    g_autoptr(GError) error = NULL;
    if (editor->document && styles->chooses_when_saving)
        save_in_part(styles, name, &error);
    else if (editor->document)
        mt_edit_save_style(editor->document->edit, name, &error);
    notices_report(editor->notices, error);
    hub_tell(editor->hub, EVENT_STYLES);
}

static void take_check(GtkToggleButton *check, Styles *styles)
{
    styles->chooses_when_saving = gtk_toggle_button_get_active(check);
}

static void ask_for_name(void *data, int unused G_GNUC_UNUSED)
{
    Styles *styles = data;
    GtkWidget *menu = column_new("menu");
    add(menu, label_new("save this edit as", "heading"));
    add(menu, prompt_new("", "a name", save, styles));
    g_signal_connect(
        add(menu, g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "save-in-part", "label",
                               "choose its modules", "active", styles->chooses_when_saving,
                               "focus-on-click", FALSE, "margin-top", 6, NULL)),
        "toggled", G_CALLBACK(take_check), styles);
    popover_show(styles->header, menu);
}

/* ---- The list ---- */

static gboolean sign(void *data, GString *signature)
{
    const Styles *styles = data;
    g_auto(GStrv) names = mt_list_styles();
    g_ptr_array_set_size(styles->items, 0);
    g_string_append(signature, styles->menu);
    for (char **name = names; *name; name++) {
        if (!g_str_has_prefix(*name, styles->menu))
            continue;
        char *bar = strchr(*name + strlen(styles->menu), '|');
        if (bar)
            bar[1] = 0;
        if (bar && g_ptr_array_find_with_equal_func(styles->items, *name, g_str_equal, NULL))
            continue;
        g_ptr_array_add(styles->items, g_strdup(*name));
        g_string_append_printf(signature, "\n%s", *name);
    }
    return TRUE;
}

static void add_item(Styles *styles, GtkWidget *box, int index)
{
    Hub *hub = styles->editor->hub;
    const char *name = styles->items->pdata[index];
    const gboolean is_menu = g_str_has_suffix(name, "|");
    g_autofree char *title = title_of(name), *in_part = g_strconcat(title, ".choose", NULL);
    GtkWidget *row = add(box, row_new("listed"));
    add_wide(row, list_button_new(
                      hub, &(Button){title, NULL, title, title, take_item, NULL, styles, index}));
    add(row, button_new(hub, &(Button){in_part, is_menu ? "right" : "choose", NULL,
                                       is_menu ? "Show its styles" : "Choose among its modules",
                                       is_menu ? take_item : apply_in_part, NULL, styles, index}));
}

static void fill(void *data, GtkWidget *box)
{
    Styles *styles = data;
    g_autofree char *menu = title_of(styles->menu), *back = g_strconcat("‹  ", menu, NULL);
    if (*styles->menu)
        add(box, list_button_new(styles->editor->hub, &(Button){"styles.back", NULL, back, "Back",
                                                                go_back, .data = styles}));
    for (int i = 0; i < (int)styles->items->len; i++)
        add_item(styles, box, i);
    if (styles->items->len == 0)
        add(box, label_new("none yet", "note"));
}

GtkWidget *styles_new(Editor *editor, gboolean can_save)
{
    static const Contents contents = {EVENT_STYLES, sign, fill};
    GtkWidget *column = column_new(NULL), *header = add(column, row_new("title"));
    Styles *styles = keep_with(column, g_new(Styles, 1), styles_free);
    *styles = (Styles){.editor = editor,
                       .header = header,
                       .menu = g_strdup(""),
                       .items = g_ptr_array_new_with_free_func(g_free)};
    add_wide(header, label_new("styles", NULL));
    if (can_save)
        add(header, button_new(editor->hub,
                               &(Button){"save-style", "plus", NULL, "Save this edit as a style",
                                         ask_for_name, .data = styles}));
    g_object_set(
        add(column, scroller_new(keep_filled(column_new(NULL), editor->hub, &contents, styles))),
        "propagate-natural-height", TRUE, "max-content-height", 240, NULL);
    return column;
}
