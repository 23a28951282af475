#include "panels/snapshot_list.h"

#include "model/snapshots.h"
#include "widgets/buttons.h"

enum {
    MOST_HEIGHT = 120
};

static gboolean is_compared(void *editor, int index)
{
    return snapshot_is_compared(editor, index);
}

static void toggle(void *data, int index)
{
    Editor *editor = data;
    if (snapshot_is_compared(editor, index))
        preview_compare_with(editor->preview, NULL, NULL);
    else
        snapshot_compare(editor, index);
}

static void restore(void *editor, int index)
{
    snapshot_restore(editor, index);
}

static void remove_one(void *editor, int index)
{
    snapshot_remove(editor, index);
}

static gboolean sign(void *editor, GString *signature)
{
    for (int i = 0; snapshot_at(editor, i); i++)
        g_string_append_printf(signature, "%s %d\n", snapshot_at(editor, i)->title,
                               snapshot_is_compared(editor, i));
    return TRUE;
}

static void fill(void *data, GtkWidget *box)
{
    Editor *editor = data;
    gtk_widget_set_visible(gtk_widget_get_ancestor(box, GTK_TYPE_SCROLLED_WINDOW),
                           snapshot_at(editor, 0) != NULL);
    for (int i = 0; snapshot_at(editor, i); i++) {
        const char *title = snapshot_at(editor, i)->title;
        g_autofree char *name = g_strdup_printf("snapshot-%d", i);
        GtkWidget *row = add(box, row_new("listed"));
        add_wide(row, list_button_new(editor->hub, &(Button){name, NULL, title, title, toggle,
                                                             is_compared, editor, i}));
        if (!snapshot_is_compared(editor, i))
            continue;
        add(row,
            button_new(editor->hub, &(Button){"snapshot.restore", "undo", NULL,
                                              "Return to this edit", restore, NULL, editor, i}));
        add(row, button_new(editor->hub,
                            &(Button){"snapshot.remove", "close", NULL, "Remove this snapshot",
                                      remove_one, NULL, editor, i}));
    }
}

GtkWidget *snapshot_list_new(Editor *editor)
{
    static const Contents contents = {EVENT_PHOTO | EVENT_VIEW, sign, fill};
    GtkWidget *list = column_new(NULL), *scroller = scroller_new(list);
    gtk_widget_show_all(scroller);
    g_object_set(scroller, "propagate-natural-height", TRUE, "max-content-height", MOST_HEIGHT,
                 "no-show-all", TRUE, NULL);
    keep_filled(list, editor->hub, &contents, editor);
    return scroller;
}
