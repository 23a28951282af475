/* Boxes and labels. A `style` is a class of style.css, or NULL. Text is never markup. */
#pragma once

#include <gtk/gtk.h>

#include "base/hub.h"

GtkWidget *row_new(const char *style);
GtkWidget *column_new(const char *style);
/* Both return the child. With the second it takes the spare room. */
GtkWidget *add(GtkWidget *box, GtkWidget *child);
GtkWidget *add_wide(GtkWidget *box, GtkWidget *child);
/* A row of a control, which takes the spare room, and a small button. */
GtkWidget *beside(GtkWidget *control, GtkWidget *button);
GtkWidget *named(GtkWidget *widget, const char *name);
GtkWidget *styled(GtkWidget *widget, const char *style);
/* What a screen reader calls the widget. */
void announce(GtkWidget *widget, const char *text);
/* Frees `data` with the widget, and returns it. */
void *keep_with(GtkWidget *widget, void *data, GDestroyNotify free_data);

/* One line, which is cut short if need be. */
GtkWidget *label_new(const char *text, const char *style);
/* Lines that wrap. */
GtkWidget *paragraph_new(const char *text, const char *style);
GtkWidget *scroller_new(GtkWidget *child);

/* A box whose children are made anew when what they show has changed. */
typedef struct {
    Event events;
    /* Writes a text that differs whenever the children would. If it returns FALSE they stay, but
     * take no input, and are made anew the next time. */
    gboolean (*sign)(void *data, GString *signature);
    void (*fill)(void *data, GtkWidget *box);
} Contents;

/* Returns the box. */
GtkWidget *keep_filled(GtkWidget *box, Hub *hub, const Contents *contents, void *data);
