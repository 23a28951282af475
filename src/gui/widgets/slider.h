/* A number with its label, its unit and a track. It takes drags, the wheel, arrow keys and typed
 * values, and a double click resets it. */
#pragma once

#include "base/hub.h"
#include "widgets/ink.h"

typedef struct {
    const char *name, *label;
    const char *unit; /* or NULL; it is not copied */
    mt_range range;   /* of what may be typed */
    mt_range track; /* its ends, which give way to a value; fifty times apart, it is logarithmic */
    double initial;
    gboolean is_integer, is_logarithmic;
    const Ramp *ramp; /* or NULL */
    double (*get)(void *data);
    void (*set)(void *data, double value);
    void *data;
} Slider;

/* It asks for its value after each EVENT_EDIT. */
GtkWidget *slider_new(Hub *hub, const Slider *slider);
