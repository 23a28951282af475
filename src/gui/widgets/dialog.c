#include "widgets/dialog.h"

#include "widgets/layout.h"

GtkWidget *dialog_new(GtkWidget *in_window, const char *title, const char *verb, const char *name,
                      GtkWidget *body)
{
    GtkWidget *dialog = gtk_dialog_new_with_buttons(
        title, GTK_WINDOW(gtk_widget_get_toplevel(in_window)),
        GTK_DIALOG_MODAL | GTK_DIALOG_USE_HEADER_BAR, "Cancel", GTK_RESPONSE_CANCEL, NULL);
    GtkWidget *button = gtk_dialog_add_button(GTK_DIALOG(dialog), verb, GTK_RESPONSE_ACCEPT);
    gtk_widget_grab_focus(named(button, name));
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    g_object_set(body, "margin", 18, "width-request", 420, NULL);
    gtk_widget_show_all(add_wide(gtk_dialog_get_content_area(GTK_DIALOG(dialog)), body));
    return dialog;
}
