/* Buttons, lists of choices and menus. They keep no state, but ask for it after the hub's events.
 */
#pragma once

#include "widgets/layout.h"

typedef struct {
    const char *name;        /* of the widget */
    const char *icon, *text; /* one of the two */
    const char *tip;
    void (*press)(void *data, int value);
    gboolean (*is_on)(void *data, int value); /* or NULL */
    void *data;
    int value;
} Button;

GtkWidget *button_new(Hub *hub, const Button *button);
/* It spans its box, with its text on the left. */
GtkWidget *list_button_new(Hub *hub, const Button *button);

typedef struct {
    const char *name, *label;  /* the label may be NULL */
    const char *const *titles; /* ends with NULL */
    int (*get)(void *data);    /* -1 for none of them */
    void (*set)(void *data, int index);
    void *data;
} Choice;

GtkWidget *choice_new(Hub *hub, const Choice *choice);

/* Shows the box under the widget, and destroys it when it closes. */
void popover_show(GtkWidget *widget, GtkWidget *box);
/* Closes the popover that a widget is in. */
void popover_close(GtkWidget *inside);

typedef void (*TextFunc)(void *data, const char *text);
/* An entry for a popover, which Enter closes. Its text is then given to `take`, unless it is blank.
 */
GtkWidget *prompt_new(const char *text, const char *placeholder, TextFunc take, void *data);
