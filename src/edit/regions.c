#include "edit/regions.h"

#include <math.h>

/* In shares of the picture. */
typedef struct {
    double x, y, width, height;
} box;

/* Becomes the upright box around what the export shows of it. */
static gboolean follow(box *b, const mt_framing *framing)
{
    mt_point low = {b->x + b->width / 2, b->y + b->height / 2};
    if (!isfinite(low.x + low.y) || !framing->locate(&low, framing->data))
        return FALSE;
    mt_point high = low;
    for (int i = 0; i < 4; i++) {
        mt_point corner = {b->x + (i & 1) * b->width, b->y + (i >> 1) * b->height};
        framing->locate(&corner, framing->data);
        low = (mt_point){fmax(fmin(low.x, corner.x), 0), fmax(fmin(low.y, corner.y), 0)};
        high = (mt_point){fmin(fmax(high.x, corner.x), 1), fmin(fmax(high.y, corner.y), 1)};
    }
    *b = (box){low.x, low.y, high.x - low.x, high.y - low.y};
    return TRUE;
}

/* ---- Fields ---- */

static double number_of(const xmlNode *holder, const char *name, double otherwise)
{
    const xmlNode *field = mt_property_find(holder, name);
    g_autofree char *text = field ? mt_xml_text(field) : NULL;
    return text ? g_ascii_strtod(text, NULL) : otherwise;
}

static gboolean says(const xmlNode *holder, const char *name, const char *value)
{
    const xmlNode *field = mt_property_find(holder, name);
    g_autofree char *text = field ? mt_xml_text(field) : NULL;
    return text && g_ascii_strcasecmp(text, value) == 0;
}

/* These two change only a field that exists. */
static void set_text(const xmlNode *holder, const char *name, const char *text)
{
    xmlNodeSetContent(mt_property_find(holder, name), BAD_CAST text);
}

static void set_number(const xmlNode *holder, const char *name, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    set_text(holder, name, g_ascii_formatd(text, sizeof text, "%g", round(value * 1e6) / 1e6));
}

/* ---- The forms. Each returns whether the region stays. ---- */

/* A centre, and a size, a diameter or neither. */
static gboolean follow_area(const xmlNode *region, const mt_framing *framing)
{
    const xmlNode *area = mt_property_find(region, "Area");
    const mt_point from = framing->photo_size, to = framing->export_size;
    const double diameter = number_of(area, "d", 0) * MIN(from.x, from.y);
    box b = {.width = number_of(area, "w", diameter / from.x),
             .height = number_of(area, "h", diameter / from.y)};
    b.x = number_of(area, "x", NAN) - b.width / 2;
    b.y = number_of(area, "y", NAN) - b.height / 2;
    if (!follow(&b, framing))
        return FALSE;
    set_number(area, "x", b.x + b.width / 2);
    set_number(area, "y", b.y + b.height / 2);
    set_number(area, "w", b.width);
    set_number(area, "h", b.height);
    set_number(area, "d", MIN(b.width * to.x, b.height * to.y) / MIN(to.x, to.y));
    return TRUE;
}

/* "left, top, width, height" */
static gboolean follow_rectangle(const xmlNode *region, const mt_framing *framing)
{
    const xmlNode *field = mt_property_find(region, "Rectangle");
    g_autofree char *text = field ? mt_xml_text(field) : NULL;
    g_auto(GStrv) parts = g_strsplit(text ? text : "", ",", -1);
    if (g_strv_length(parts) != 4)
        return FALSE;
    box b = {g_ascii_strtod(parts[0], NULL), g_ascii_strtod(parts[1], NULL),
             g_ascii_strtod(parts[2], NULL), g_ascii_strtod(parts[3], NULL)};
    if (!follow(&b, framing))
        return FALSE;
    const double values[] = {b.x, b.y, b.width, b.height};
    g_autoptr(GString) moved = g_string_new(NULL);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    for (int i = 0; i < 4; i++)
        g_string_append_printf(moved, "%s%s", i ? ", " : "",
                               g_ascii_formatd(number, sizeof number, "%.6f", values[i]));
    set_text(region, "Rectangle", moved->str);
    return TRUE;
}

static gboolean follow_boundary(const xmlNode *region, const mt_framing *framing)
{
    const xmlNode *boundary = mt_property_find(region, "RegionBoundary");
    const mt_point unit =
        says(boundary, "rbUnit", "pixel") ? framing->photo_size : (mt_point){1, 1};
    box b = {number_of(boundary, "rbX", NAN) / unit.x, number_of(boundary, "rbY", NAN) / unit.y,
             number_of(boundary, "rbW", NAN) / unit.x, number_of(boundary, "rbH", NAN) / unit.y};
    if (!follow(&b, framing))
        return FALSE;
    set_text(boundary, "rbUnit", "relative");
    set_number(boundary, "rbX", b.x);
    set_number(boundary, "rbY", b.y);
    set_number(boundary, "rbW", b.width);
    set_number(boundary, "rbH", b.height);
    return TRUE;
}

/* `property` is or holds `list`, and goes with its last region. */
static void follow_all(xmlNode *property, const xmlNode *list, const mt_framing *framing,
                       gboolean (*follow_one)(const xmlNode *, const mt_framing *))
{
    g_autoptr(GPtrArray) regions = mt_property_items(list);
    gboolean is_left = FALSE;
    for (guint i = 0; i < regions->len; i++)
        if (follow_one(regions->pdata[i], framing))
            is_left = TRUE;
        else
            mt_property_remove(regions->pdata[i]);
    if (!is_left)
        mt_property_remove(property);
}

void mt_regions_follow(xmlNode *root, const mt_framing *framing)
{
    xmlNode *regions = mt_property_find(root, "Regions");
    const xmlNode *dimensions = mt_property_find(regions, "AppliedToDimensions");
    set_number(dimensions, "w", framing->export_size.x);
    set_number(dimensions, "h", framing->export_size.y);
    follow_all(regions, mt_property_find(regions, "RegionList"), framing, follow_area);

    xmlNode *info = mt_property_find(root, "RegionInfo");
    follow_all(info, mt_property_find(info, "Regions"), framing, follow_rectangle);

    xmlNode *list = mt_property_find(root, "ImageRegion");
    follow_all(list, list, framing, follow_boundary);
}
