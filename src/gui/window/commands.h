/* What keys and the window's buttons do. The keys are darktable's. */
#pragma once

#include "window/window.h"

typedef struct {
    const char *name;
    const char *group, *title; /* in the window of shortcuts; no group leaves it out */
    const char *keys;          /* as GTK writes them, between spaces */
    gboolean needs_photo;
    void (*run)(Window *window, int value);
    int value;
    gboolean (*is_on)(const Window *window, int value);
} Command;

/* Ends with a NULL name. */
extern const Command commands[];

/* With an icon, or else a text. */
GtkWidget *command_button_new(Window *window, const char *name, const char *icon, const char *text);
gboolean commands_take_key(Window *window, GdkEventKey *event);
