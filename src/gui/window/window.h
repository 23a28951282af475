/* The editor's one window, and the parts that it is made of. */
#pragma once

#include "model/editor.h"
#include "widgets/buttons.h"

typedef struct {
    Editor *editor;
    GtkWindow *widget;
    GtkWidget *view, *search;
    GtkWidget *sides[2], *filmstrip;
    GBytes *copied; /* the sidecar of an edit, or NULL */
} Window;

/* Destroying it ends gtk_main(). `profile` may be NULL. */
Window *window_new(Editor *editor, GBytes *profile);
/* These ask first if work would be lost. */
void window_open(Window *window, const char *path);
void window_close(Window *window);
/* The file or folder that the user chooses, or NULL. Free with g_free. */
char *window_choose(Window *window, const char *title, GtkFileChooserAction action,
                    const char *name);
/* False if the user thinks better of it, or it fails. */
gboolean window_save_copy(Window *window);

GtkWidget *header_new(Window *window);
GtkWidget *banners_new(Window *window);
GtkWidget *toolbar_new(Window *window);
GtkWidget *filmstrip_new(Window *window);
void export_dialog_show(Window *window);
void shortcuts_show(Window *window);
/* Keeps the preview's profile that of the monitor which the window is on. */
void monitor_follow(Window *window);
