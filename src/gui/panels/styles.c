#include "panels/styles.h"

#include "model/chosen.h"
#include "widgets/buttons.h"

typedef struct {
    Editor *editor;
    GtkWidget *save_button;
    char **names;
} Styles;

static void styles_free(void *data)
{
    g_strfreev(((Styles *)data)->names);
    g_free(data);
}

static void apply(void *data, int index)
{
    const Styles *styles = data;
    chosen_apply_style(styles->editor, styles->names[index]);
}

static void save(void *data, const char *name)
{
    Editor *editor = data;
    g_autoptr(GError) error = NULL;
    if (editor->document)
        mt_edit_save_style(editor->document->edit, name, &error);
    notices_report(editor->notices, error);
    hub_tell(editor->hub, EVENT_STYLES);
}

static void ask_for_name(void *data, int unused G_GNUC_UNUSED)
{
    const Styles *styles = data;
    GtkWidget *menu = column_new("menu");
    add(menu, label_new("save this edit as", "heading"));
    add(menu, prompt_new("", "a name", save, styles->editor));
    popover_show(styles->save_button, menu);
}

static gboolean sign(void *data, GString *signature)
{
    Styles *styles = data;
    g_strfreev(styles->names);
    styles->names = mt_list_styles();
    for (char **name = styles->names; *name; name++)
        g_string_append_printf(signature, "%s/", *name);
    return TRUE;
}

static void fill(void *data, GtkWidget *box)
{
    Styles *styles = data;
    for (int i = 0; styles->names[i]; i++) {
        g_autofree char *title = g_filename_display_name(styles->names[i]);
        add(box, list_button_new(styles->editor->hub,
                                 &(Button){title, NULL, title, title, apply, NULL, styles, i}));
    }
    if (!styles->names[0])
        add(box, label_new("none yet", "note"));
}

GtkWidget *styles_new(Editor *editor)
{
    static const Contents contents = {EVENT_STYLES, sign, fill};
    GtkWidget *column = column_new(NULL), *header = add(column, row_new("title"));
    Styles *styles = keep_with(column, g_new0(Styles, 1), styles_free);
    styles->editor = editor;
    add_wide(header, label_new("styles", NULL));
    styles->save_button =
        add(header, button_new(editor->hub,
                               &(Button){"save-style", "plus", NULL, "Save this edit as a style",
                                         ask_for_name, .data = styles}));
    g_object_set(
        add(column, scroller_new(keep_filled(column_new(NULL), editor->hub, &contents, styles))),
        "propagate-natural-height", TRUE, "max-content-height", 240, NULL);
    return column;
}
