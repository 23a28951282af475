/* Stars. They are xmp:Rating, where -1 rejects the photo. */
#include "edit/sidecar.h"
#include "metol/error.h"

enum {
    MOST_STARS = 5
};

/* XMP makes it a real number, which some programs write as one. */
int mt_sidecar_get_rating(GBytes *sidecar)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(sidecar, NULL);
    g_autofree char *text = document ? mt_xmp_text(mt_xmp_root(document), "xmp:Rating") : NULL;
    const double rating = text ? g_ascii_strtod(text, NULL) : 0;
    return rating < 0 ? MT_REJECTED : rating > 0 ? (int)MIN(round(rating), MOST_STARS) : 0;
}

GBytes *mt_sidecar_set_rating(GBytes *sidecar, int rating, GError **error)
{
    if (rating < MT_REJECTED || rating > MOST_STARS) {
        mt_set_error(error, MT_ERROR_USAGE, "a rating is -1 to %d, not %d", MOST_STARS, rating);
        return NULL;
    }
    g_autoptr(xmlDoc) document = mt_xmp_parse(sidecar, error);
    if (!document)
        return NULL;
    mt_xmp_set_int(mt_xmp_root(document), "xmp:Rating", rating);
    return mt_xml_write(document);
}
