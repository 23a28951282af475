/* From one ICC profile to another, for small pictures. Any threads may share it. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct Recolouring Recolouring;

/* NULL is sRGB. With a profile that is not for RGB, it changes nothing. */
Recolouring *recolouring_new(GBytes *from, GBytes *to);
Recolouring *recolouring_ref(Recolouring *recolouring);
void recolouring_unref(Recolouring *recolouring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recolouring, recolouring_unref)
void recolouring_apply(const Recolouring *recolouring, GdkPixbuf *picture);
