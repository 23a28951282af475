/* A disc of hues that are grey in the middle, with a knob that is dragged over it. */
#pragma once

#include "base/hub.h"
#include "widgets/ink.h"

typedef struct {
    const char *name, *label;
    const Ramp *hues; /* from the right, anticlockwise */
    /* The knob's place in a circle of radius 1, where y rises. */
    mt_point (*get)(void *data);
    void (*set)(void *data, mt_point place);
    void (*reset)(void *data);
    void *data;
} Wheel;

/* It asks for its place whenever it is drawn, which it is after EVENT_EDIT. */
GtkWidget *wheel_new(Hub *hub, const Wheel *wheel);
