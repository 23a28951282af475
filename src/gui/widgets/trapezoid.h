/* A soft range of a channel's values: nothing below the first corner, everything between the second
 * and the third, and nothing above the fourth. */
#pragma once

#include "base/hub.h"
#include "widgets/ink.h"

typedef struct {
    float corners[4]; /* from 0 to 1 */
    gboolean is_inverted;
    const Ramp *ramp;
} Trapezoid;

typedef struct {
    const char *name, *label;
    void (*get)(void *data, Trapezoid *trapezoid);
    void (*set)(void *data, const Trapezoid *trapezoid);
    void *data;
} TrapezoidControl;

/* It asks for its value whenever it is drawn, which it is after EVENT_EDIT and EVENT_FOCUS. */
GtkWidget *trapezoid_new(Hub *hub, const TrapezoidControl *control);
