#include "shoot/recolouring.h"

#include "base/profiles.h"

struct Recolouring {
    cmsHTRANSFORM transform; /* or NULL */
};

Recolouring *recolouring_new(GBytes *from, GBytes *to)
{
    Recolouring *recolouring = g_atomic_rc_box_new0(Recolouring);
    if (from || to)
        recolouring->transform = profile_transform_new(from, TYPE_RGB_8, to, TYPE_RGB_8, 0);
    return recolouring;
}

Recolouring *recolouring_ref(Recolouring *recolouring)
{
    return g_atomic_rc_box_acquire(recolouring);
}

static void clear(void *data)
{
    g_clear_pointer(&((Recolouring *)data)->transform, cmsDeleteTransform);
}

void recolouring_unref(Recolouring *recolouring)
{
    g_atomic_rc_box_release_full(recolouring, clear);
}

void recolouring_apply(const Recolouring *recolouring, GdkPixbuf *picture)
{
    if (!recolouring->transform || gdk_pixbuf_get_has_alpha(picture))
        return;
    guchar *pixels = gdk_pixbuf_get_pixels(picture);
    const int stride = gdk_pixbuf_get_rowstride(picture);
    cmsDoTransformLineStride(recolouring->transform, pixels, pixels, gdk_pixbuf_get_width(picture),
                             gdk_pixbuf_get_height(picture), stride, stride, 0, 0);
}
