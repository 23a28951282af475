#include "metol/legacy.h"

#include "params.h"

/* Versions 4 and 5 have `modified`, and version 3 ends before it. */
typedef struct {
    int flags, inverse;
    float scale, crop, focal, aperture, distance;
    int geometry;
} settings;

typedef struct {
    settings settings;
    char camera[52], lens[52];
    int tca_override;
    float tca_b, tca_r;
} params_v2;

typedef struct {
    settings settings;
    char camera[128], lens[128];
    int tca_override;
    float tca_r, tca_b;
    int modified;
} params_v5;

/* Versions 6 and 7 are the current one up to cor_vig_ft, and then one more word. */
#define BEFORE_LAST_WORD offsetof(params, cor_ca_r_ft)

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v2 *o = old;
    params_v5 n = {o->settings, .tca_override = o->tca_override, o->tca_r, o->tca_b};
    memcpy(n.camera, o->camera, sizeof o->camera);
    memcpy(n.lens, o->lens, sizeof o->lens);
    memcpy(next, &n, offsetof(params_v5, modified));
}

MT_DEFINE_APPENDING(lift_v3, params_v5, offsetof(params_v5, modified), sizeof(params_v5),
                    .modified = TRUE)

/* The flags were Lensfun's own. */
static void lift_v5(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    enum {
        LENSFUNS_DISTORTION = 8
    };
    const params_v5 *o = old;
    params n = {LENSFUN, .cor_dist_ft = 1, .cor_vig_ft = 1};
    memcpy((char *)&n + offsetof(params, modify_flags), o, offsetof(params_v5, modified));
    n.modify_flags = (o->settings.flags & (FIX_TCA | FIX_VIGNETTING)) |
                     (o->settings.flags & LENSFUNS_DISTORTION ? FIX_DISTORTION : 0);
    memcpy(next, &n, BEFORE_LAST_WORD);
    memcpy((char *)next + BEFORE_LAST_WORD, &o->modified, sizeof o->modified);
}

/* darktable honours the last word of version 6, which says whether the values are the user's, and
 * takes any edit of version 7 or 8 for the defaults. So the word passes through those two in the
 * place of a scale, as a value that neither can have held. */
#define SET_BY_USER (-1.0f)

static void lift_v6(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    memcpy(next, old, BEFORE_LAST_WORD);
    const int modified = ((const int *)old)[BEFORE_LAST_WORD / sizeof(int)];
    ((float *)next)[BEFORE_LAST_WORD / sizeof(float)] = modified ? SET_BY_USER : 1;
}

static void lift_v7(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params n = {.cor_ca_r_ft = 1, .cor_ca_b_ft = 1, .scale_md = 1};
    memcpy(&n, old, BEFORE_LAST_WORD);
    n.scale_md_v1 = ((const float *)old)[BEFORE_LAST_WORD / sizeof(float)];
    n.md_version = n.method == EMBEDDED ? FIRST_ALGORITHM : SECOND_ALGORITHM;
    memcpy(next, &n, offsetof(params, has_been_set));
}

static void lift_v8(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params n = {0};
    memcpy(&n, old, offsetof(params, has_been_set));
    n.has_been_set = n.scale_md_v1 == SET_BY_USER;
    if (n.has_been_set)
        n.scale_md_v1 = 1;
    memcpy(next, &n, offsetof(params, v_strength));
}

MT_DEFINE_APPENDING(lift_v9, params, offsetof(params, v_strength), sizeof(params), .v_radius = 0.5f,
                    .v_steepness = 0.5f)

/* darktable has never read version 1 into a later one. */
const mt_legacy_step lens_legacy_params[] = {
    {.version = 2, .size = sizeof(params_v2), .lift = lift_v2},
    {.version = 3, .size = offsetof(params_v5, modified), .lift = lift_v3},
    {.version = 4, .size = sizeof(params_v5)},
    {.version = 5, .size = sizeof(params_v5), .lift = lift_v5},
    {.version = 6, .size = BEFORE_LAST_WORD + sizeof(int), .lift = lift_v6},
    {.version = 7, .size = BEFORE_LAST_WORD + sizeof(float), .lift = lift_v7},
    {.version = 8, .size = offsetof(params, has_been_set), .lift = lift_v8},
    {.version = 9, .size = offsetof(params, v_strength), .lift = lift_v9},
    {0},
};
