/* An edge is sharp where the second difference of green across it is large. Blur of two or three
 * pixels already takes most of that away, whatever the edge's contrast. The difference is summed
 * along the edge, which noise does not survive. The threshold is fixed, so that a photo with
 * nothing in focus gets no marks, and two photos can be compared. */
#include "widgets/peaking.h"

#include <glib.h>
#include <stdlib.h>

#define MARK 0xff30ff50U

enum {
    THRESHOLD = 90 /* in levels of 255, over three pixels */
};

static inline int green(guint32 pixel)
{
    return (int)(pixel >> 8 & 0xff);
}

static void mark_row(const guint32 *above, const guint32 *row, const guint32 *below, int width,
                     guint32 *marks)
{
#pragma omp simd
    for (int x = 1; x < width - 1; x++) {
        const int left = green(above[x - 1]) + green(row[x - 1]) + green(below[x - 1]);
        const int right = green(above[x + 1]) + green(row[x + 1]) + green(below[x + 1]);
        const int column = green(above[x]) + green(row[x]) + green(below[x]);
        const int line = green(row[x - 1]) + green(row[x]) + green(row[x + 1]);
        const int all = left + column + right;
        marks[x] = MAX(abs(3 * column - all), abs(3 * line - all)) > THRESHOLD ? MARK : 0;
    }
}

cairo_surface_t *peaking_of(cairo_surface_t *picture)
{
    static const cairo_user_data_key_t key;
    cairo_surface_t *marks = cairo_surface_get_user_data(picture, &key);
    if (marks)
        return marks;
    const int width = cairo_image_surface_get_width(picture);
    const int height = cairo_image_surface_get_height(picture);
    marks = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    const guint32 *from = (const guint32 *)cairo_image_surface_get_data(picture);
    guint32 *to = (guint32 *)cairo_image_surface_get_data(marks);
    for (gsize y = 1; to && y + 1 < (gsize)height; y++)
        mark_row(from + (y - 1) * width, from + y * width, from + (y + 1) * width, width,
                 to + y * width);
    cairo_surface_mark_dirty(marks);
    cairo_surface_set_user_data(picture, &key, marks, (cairo_destroy_func_t)cairo_surface_destroy);
    return marks;
}
