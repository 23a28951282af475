/* The editor's one window, and the parts that it is made of. */
#pragma once

#include "model/chosen.h"
#include "widgets/buttons.h"

/* Empty until an edit is copied. */
typedef struct {
    CopiedEdit copied;
    GPtrArray *instances; /* to choose from */
} Clipboard;

typedef struct {
    Editor *editor;
    GtkWindow *widget;
    GtkWidget *grid, *compare, *view; /* what takes the keys in each mode */
    GtkWidget *search, *find,
        *keywords;                /* fields: for modules, for photos, and of the description */
    GtkWidget *sides[2], *stages; /* stacks, which follow the mode */
    GtkWidget *filmstrip;
    gboolean hides_filmstrip;
    Clipboard clipboard;
} Window;

/* Destroying it ends gtk_main(). `profile` may be NULL. */
Window *window_new(Editor *editor, GBytes *profile);
/* These ask first if work would be lost. */
void window_open(Window *window, const char *path);
void window_close(Window *window);
gboolean window_may_leave_photo(void *window);
/* The index of the chosen answer, or below 0. The first one changes nothing. */
int window_ask(const Window *window, const char *question, const char *const *answers);
/* Such as "Export 3 photos". Free with g_free. */
char *window_count_chosen(const Window *window, const char *verb);
/* Takes the focus from a field, which ends what was typed there. */
void window_focus_stage(const Window *window);
/* Shows the parts that the mode has. */
void window_follow_mode(void *window);
/* The file or folder that the user chooses, or NULL. `name` and `filter` may be NULL. Free with
 * g_free. */
char *window_choose(Window *window, const char *title, GtkFileChooserAction action,
                    const char *name, GtkFileFilter *filter);
GtkFileFilter *window_photo_filter_new(void);
/* False if the user thinks better of it, or it fails. */
gboolean window_save_copy(Window *window);

void clipboard_copy(Window *window);
void clipboard_paste(Window *window, gboolean with_choice);
void clipboard_clear(Clipboard *clipboard);

GtkWidget *header_new(Window *window);
GtkWidget *banners_new(Window *window);
GtkWidget *toolbar_new(Window *window);
void export_dialog_show(Window *window);
void shortcuts_show(Window *window);
/* Keeps the preview's profile that of the monitor which the window is on. */
void monitor_follow(Window *window);
