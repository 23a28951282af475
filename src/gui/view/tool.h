/* What the pointer does in the view, beside moving the picture. A tool's own struct starts with a
 * Tool. The view is redrawn after each of its hooks, any of which may be NULL. */
#pragma once

#include "model/editor.h"
#include "widgets/canvas.h"

typedef struct {
    void (*draw)(Tool *tool, cairo_t *cr);
    /* Those that return FALSE leave the event to the view. */
    gboolean (*press)(Tool *tool, const Pointer *pointer);
    void (*drag)(Tool *tool, const Pointer *pointer);
    void (*release)(Tool *tool, const Pointer *pointer);
    const char *(*hover)(Tool *tool, const Pointer *pointer); /* returns a cursor's name, or NULL */
    gboolean (*wheel)(Tool *tool, const Pointer *pointer);
    gboolean (*key)(Tool *tool, guint key);
    GDestroyNotify free;
} ToolKind;

struct Tool {
    const ToolKind *kind;
    Editor *editor;
    const char *hint; /* shown in the view, or NULL */
    Tool *beneath;    /* another of the open panel's, which gets what this one leaves */
};

/* Puts the tool away and frees it when the widget is destroyed. */
void tool_keep_with(Tool *tool, GtkWidget *widget);
/* The same, and it becomes the topmost of the open panel's tools. Modules with one of the traits
 * are left out of the picture meanwhile. */
void tool_take_up(Tool *tool, GtkWidget *widget, mt_trait hidden_traits);
/* A button that arms the tool, and owns it. Without a text it shows a dropper. */
GtkWidget *tool_button_new(Tool *tool, const char *name, const char *text);
const char *tool_crosshair(Tool *tool, const Pointer *pointer);
