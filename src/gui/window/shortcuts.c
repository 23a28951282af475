/* The window that lists the commands' keys. */
#include "window/commands.h"

void shortcuts_show(Window *window)
{
    GtkWidget *section = g_object_new(GTK_TYPE_SHORTCUTS_SECTION, "section-name", "shortcuts",
                                      "max-height", 24, "visible", TRUE, NULL);
    for (const Command *command = commands; command->group;) {
        const char *title = command->group;
        GtkWidget *group =
            g_object_new(GTK_TYPE_SHORTCUTS_GROUP, "title", title, "visible", TRUE, NULL);
        for (; g_strcmp0(command->group, title) == 0; command++) {
            g_auto(GStrv) keys = g_strsplit(command->keys, " ", 0);
            add(group, g_object_new(GTK_TYPE_SHORTCUTS_SHORTCUT, "title", command->title,
                                    "accelerator", keys[0], "visible", TRUE, NULL));
        }
        add(section, group);
    }
    GtkWidget *shortcuts = g_object_new(GTK_TYPE_SHORTCUTS_WINDOW, "name", "shortcuts-window",
                                        "transient-for", window->widget, "modal", TRUE, NULL);
    add(shortcuts, section);
    gtk_widget_show_all(shortcuts);
}
