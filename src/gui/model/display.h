/* From a frame's colours to the display's. It belongs to one thread. */
#pragma once

#include <lcms2.h>

#include "model/frame.h"

typedef struct {
    GBytes *from, *to;       /* ICC profiles, where NULL is sRGB */
    cmsHTRANSFORM transform; /* NULL if it would change nothing */
} Display;

void display_clear(Display *display);
/* Gives the frame its surface. */
void display_paint(Display *display, GBytes *profile, Frame *frame);

gboolean display_accepts(GBytes *profile);
/* CIE L*a*b* of a colour in the frame's profile. */
cmsCIELab display_lab_of(const Frame *frame, const guint16 rgb[3]);
