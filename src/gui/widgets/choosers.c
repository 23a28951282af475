#include "widgets/choosers.h"

static GtkWindow *window_of(GtkWidget *widget)
{
    return GTK_WINDOW(gtk_widget_get_toplevel(widget));
}

gboolean name_has_extension(const char *name, const char *const *extensions)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (; *extensions; extensions++)
        if (g_str_has_suffix(lower, *extensions))
            return TRUE;
    return FALSE;
}

static gboolean has_extension(const GtkFileFilterInfo *file, void *extensions)
{
    return name_has_extension(file->display_name, extensions);
}

char *choose_file(GtkWidget *widget, const char *const *extensions)
{
    g_autoptr(GtkFileChooserNative) dialog = gtk_file_chooser_native_new(
        NULL, window_of(widget), GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    if (extensions) {
        GtkFileFilter *filter = gtk_file_filter_new();
        gtk_file_filter_add_custom(filter, GTK_FILE_FILTER_DISPLAY_NAME, has_extension,
                                   (void *)extensions, NULL);
        gtk_file_chooser_set_filter(GTK_FILE_CHOOSER(dialog), filter);
    }
    return gtk_native_dialog_run(GTK_NATIVE_DIALOG(dialog)) == GTK_RESPONSE_ACCEPT
               ? gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(dialog))
               : NULL;
}

char *choose_font(GtkWidget *widget, const char *last)
{
    GtkWidget *dialog = gtk_font_chooser_dialog_new("Choose a font", window_of(widget));
    g_object_set(dialog, "level", GTK_FONT_CHOOSER_LEVEL_STYLE, "font", last, NULL);
    char *font = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK
                     ? gtk_font_chooser_get_font(GTK_FONT_CHOOSER(dialog))
                     : NULL;
    gtk_widget_destroy(dialog);
    return font;
}
