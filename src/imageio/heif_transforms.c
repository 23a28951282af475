/* The boxes are those of ISO/IEC 23008-12. The box "ipma" gives each item a list of properties, by
 * their places in "ipco". */
#include "imageio/heif_transforms.h"

#include <math.h>
#include <string.h>

#include "metol/rect.h"

typedef struct {
    const guint8 *at, *end;
} span;

/* Big-endian. Past the end, it is 0. */
static guint64 take(span *s, int bytes)
{
    guint64 value = 0;
    for (int i = 0; i < bytes; i++)
        value = value << 8 | (s->at < s->end ? *s->at++ : 0);
    return value;
}

typedef struct {
    guint32 type; /* 0 at the end */
    span body;
} box;

#define TYPE(text) ((guint32)(text)[0] << 24 | (text)[1] << 16 | (text)[2] << 8 | (text)[3])

static box take_box(span *s)
{
    const guint8 *start = s->at;
    guint64 size = take(s, 4);
    const guint32 type = take(s, 4);
    size = size == 1 ? take(s, 8) : size;
    const gsize left = s->end - start;
    const span body = {s->at, MAX(start + (size == 0 ? left : MIN(size, left)), s->at)};
    s->at = body.end;
    return (box){type, body};
}

static span find_box(span s, const char *type)
{
    box found = take_box(&s);
    while (found.type && found.type != TYPE(type))
        found = take_box(&s);
    return found.body;
}

/* ---- Properties ---- */

static double take_fraction(span *s)
{
    const gint32 numerator = (gint32)take(s, 4);
    return numerator / fmax((double)take(s, 4), 1);
}

/* Its size, and then how far its centre lies from the picture's. */
static mt_rect clean_aperture(span s, mt_rect picture)
{
    const double width = round(take_fraction(&s)), height = round(take_fraction(&s));
    const double x = floor(take_fraction(&s) + (picture.width - width) / 2);
    const double y = floor(take_fraction(&s) + (picture.height - height) / 2);
    const gboolean is_sound = width >= 1 && height >= 1 && x >= 0 && y >= 0 &&
                              x + width <= picture.width && y + height <= picture.height;
    return is_sound ? (mt_rect){(int)x, (int)y, (int)width, (int)height} : picture;
}

static void apply(mt_heif_transforms *t, box property, mt_rect picture)
{
    /* Each orientation after a further quarter turn to the left, or a mirroring. */
    static const int turned[] = {0, 8, 5, 6, 7, 4, 1, 2, 3};
    static const int upended[] = {0, 4, 3, 2, 1, 8, 7, 6, 5};
    static const int mirrored[] = {0, 2, 1, 4, 3, 6, 5, 8, 7};
    if (property.type == TYPE("clap"))
        t->crop = clean_aperture(property.body, picture);
    else if (property.type == TYPE("imir"))
        t->orientation = (take(&property.body, 1) & 1 ? mirrored : upended)[t->orientation];
    else if (property.type == TYPE("irot"))
        for (guint64 turns = take(&property.body, 1) & 3; turns > 0; turns--)
            t->orientation = turned[t->orientation];
}

/* They count from 1. */
static box property_at(span all, guint64 index)
{
    box property = {0};
    while (index-- > 0)
        property = take_box(&all);
    return property;
}

mt_heif_transforms mt_heif_transforms_read(GBytes *file, mt_rect picture)
{
    const guint8 *start = g_bytes_get_data(file, NULL);
    span meta = find_box((span){start, start + g_bytes_get_size(file)}, "meta");
    take(&meta, 4); /* the version and the flags */
    span choice = find_box(meta, "pitm");
    const guint64 primary = take(&choice, take(&choice, 4) >> 24 ? 4 : 2);
    const span all = find_box(find_box(meta, "iprp"), "ipco");
    span lists = find_box(find_box(meta, "iprp"), "ipma");
    const int id_size = take(&lists, 1) ? 4 : 2, index_size = take(&lists, 3) & 1 ? 2 : 1;
    const guint64 index_mask = index_size == 2 ? 0x7fff : 0x7f;

    mt_heif_transforms t = {picture, 1};
    gboolean is_found = FALSE;
    for (guint64 items = take(&lists, 4); items > 0 && lists.at < lists.end && !is_found; items--) {
        is_found = take(&lists, id_size) == primary;
        for (guint64 count = take(&lists, 1); count > 0; count--) {
            const guint64 index = take(&lists, index_size) & index_mask;
            if (is_found)
                apply(&t, property_at(all, index), picture);
        }
    }
    return t;
}
