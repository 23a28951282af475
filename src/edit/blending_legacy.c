#include "edit/blending_legacy.h"

#include <string.h>

enum {
    CORNERS = 4 * MT_BLEND_CHANNELS
};
#define PARAMETRIC_IS_ON 0x80000000U /* in blendif, up to version 5 */

/* Version 1 ends before `blendif`, and version 2 after half of the corners. */
typedef struct {
    guint32 mode;
    float opacity;
    int mask_id;
    guint32 blendif;
    float corners[CORNERS];
} blend_v3;

typedef struct {
    guint32 mode;
    float opacity;
    int mask_id;
    guint32 blendif;
    float radius, corners[CORNERS];
} blend_v4;

typedef struct {
    guint32 mask_mode, mode;
    float opacity;
    guint32 combine;
    int mask_id;
    guint32 blendif;
} head;

/* Also versions 6 and 7. */
typedef struct {
    head head;
    float radius;
    guint32 reserved[4];
    float corners[CORNERS];
} blend_v5;

/* Version 8 ends before the raster mask. */
typedef struct {
    head head;
    float feathering_radius;
    int feathering_guide;
    float blur_radius, contrast, brightness;
    guint32 reserved[4];
    float corners[CORNERS];
    char raster_source[20];
    int raster_instance, raster_id, raster_invert;
} blend_v9;

void mt_blend_open_channels(float *corners, int count)
{
    for (int i = 0; i < 4 * count; i++)
        corners[i] = i % 4 < 2 ? 0 : 1;
}

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    memcpy(next, old, offsetof(blend_v3, blendif));
    mt_blend_open_channels((float *)((char *)next + offsetof(blend_v3, corners)),
                           MT_BLEND_CHANNELS / 2);
}

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    blend_v3 *n = next;
    mt_blend_open_channels(n->corners, MT_BLEND_CHANNELS);
    memcpy(n, old, offsetof(blend_v3, corners[CORNERS / 2]));
    n->blendif &= PARAMETRIC_IS_ON | 0xff;
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const blend_v3 *o = old;
    blend_v4 *n = next;
    *n = (blend_v4){o->mode, o->opacity, o->mask_id, o->blendif};
    memcpy(n->corners, o->corners, sizeof n->corners);
}

static void lift_v4(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const blend_v4 *o = old;
    blend_v5 *n = next;
    const guint32 mask = MT_MASK_UNIFORM | (o->blendif & PARAMETRIC_IS_ON ? MT_MASK_PARAMETRIC : 0);
    *n = (blend_v5){{o->mode ? mask : MT_MASK_OFF, o->mode, o->opacity, 0, o->mask_id,
                     o->blendif & ~PARAMETRIC_IS_ON},
                    o->radius};
    memcpy(n->corners, o->corners, sizeof n->corners);
}

/* darktable takes that bit to switch on the first five channels. */
static void lift_v5(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    blend_v5 *n = next;
    *n = *(const blend_v5 *)old;
    if (n->head.blendif & PARAMETRIC_IS_ON)
        n->head.blendif = (n->head.blendif & ~PARAMETRIC_IS_ON) | 0x1f;
}

static void lift_v7(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const blend_v5 *o = old;
    blend_v9 n = {o->head, 0, MT_GUIDE_INPUT_AFTER_BLUR, o->radius};
    memcpy(n.corners, o->corners, sizeof n.corners);
    memcpy(next, &n, offsetof(blend_v9, raster_source));
}

static void lift_v9(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const blend_v9 *o = old;
    mt_blend_params *n = next;
    *n = (mt_blend_params){
        .mask_mode = (int)o->head.mask_mode,
        .blend_mode = o->head.mode & 0xff,
        .opacity = o->head.opacity,
        .mask_combine = (int)o->head.combine,
        .mask_id = o->head.mask_id,
        .blendif = o->head.blendif & 0xffff,
        .blendif_inverted = o->head.blendif >> 16,
        .feathering_radius = o->feathering_radius,
        .feathering_guide = o->feathering_guide,
        .blur_radius = o->blur_radius,
        .contrast = o->contrast,
        .brightness = o->brightness,
        .raster_mask_instance = o->raster_instance,
        .raster_mask_id = o->raster_id,
        .raster_mask_invert = o->raster_invert,
    };
    memcpy(n->blendif_parameters, o->corners, sizeof o->corners);
    memcpy(n->raster_mask_source, o->raster_source, sizeof o->raster_source);
}

/* Five modes became others, or their reverse. `details` was a reserved word, which could hold
 * anything. */
static void lift_v10(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    static const guint16 retired[][3] = {{0x00, MT_BLEND_NORMAL},
                                         {0x01, MT_BLEND_BOUNDED},
                                         {0x14, MT_BLEND_BOUNDED, MT_BLEND_REVERSED},
                                         {0x15, MT_BLEND_NORMAL},
                                         {0x24, MT_BLEND_MULTIPLY, MT_BLEND_REVERSED}};
    mt_blend_params *n = next;
    *n = *(const mt_blend_params *)old;
    n->reverse = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(retired); i++)
        if (n->blend_mode == retired[i][0]) {
            n->blend_mode = retired[i][1];
            n->reverse = retired[i][2];
        }
    n->details = isnan(n->details) ? 0 : CLAMP(n->details, -1, 1);
}

static void lift_v11(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    mt_blend_params *n = next;
    *n = *(const mt_blend_params *)old;
    if ((n->mask_mode & MT_MASK_DRAWN) && (n->mask_combine & MT_COMBINE_INVERTED))
        n->mask_combine ^= MT_COMBINE_INVERTED | MT_COMBINE_DRAWN_INVERTED;
}

static void lift_v12(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    mt_blend_params *n = next;
    *n = *(const mt_blend_params *)old;
    n->feather_version = 0;
}

/* A raster mask used to be taken as it was. */
static void lift_v13(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    mt_blend_params *n = next;
    *n = *(const mt_blend_params *)old;
    if (n->mask_mode & MT_MASK_RASTER)
        n->details = n->feathering_radius = n->blur_radius = n->contrast = n->brightness = 0;
}

const mt_legacy_step mt_blend_legacy_params[] = {
    {.version = 1, .size = offsetof(blend_v3, blendif), .lift = lift_v1},
    {.version = 2, .size = offsetof(blend_v3, corners[CORNERS / 2]), .lift = lift_v2},
    {.version = 3, .size = sizeof(blend_v3), .lift = lift_v3},
    {.version = 4, .size = sizeof(blend_v4), .lift = lift_v4},
    {.version = 5, .size = sizeof(blend_v5), .lift = lift_v5},
    {.version = 6, .size = sizeof(blend_v5)},
    {.version = 7, .size = sizeof(blend_v5), .lift = lift_v7},
    {.version = 8, .size = offsetof(blend_v9, raster_source)},
    {.version = 9, .size = sizeof(blend_v9), .lift = lift_v9},
    {.version = 10, .size = sizeof(mt_blend_params), .lift = lift_v10},
    {.version = 11, .size = sizeof(mt_blend_params), .lift = lift_v11},
    {.version = 12, .size = sizeof(mt_blend_params), .lift = lift_v12},
    {.version = 13, .size = sizeof(mt_blend_params), .lift = lift_v13},
    {0},
};
