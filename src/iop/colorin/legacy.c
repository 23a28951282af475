/* The input profile's older versions. */
#include <string.h>

#include "metol/legacy.h"
#include "metol/profile.h"

#include "params.h"

/* Version 1 ends before `normalize`, and version 2 before `blue_mapping`. */
typedef struct {
    char profile[MT_OLD_NAME_SIZE];
    int intent, normalize;
    gboolean blue_mapping;
} params_v3;

typedef struct {
    int type;
    char filename[MT_OLD_NAME_SIZE];
    int intent, normalize;
    gboolean blue_mapping;
} params_v4;

typedef struct {
    params_v4 input;
    int type_work;
    char filename_work[MT_OLD_NAME_SIZE];
} params_v5;

MT_DEFINE_APPENDING(lift_v2, params_v3, offsetof(params_v3, blue_mapping), sizeof(params_v3),
                    .blue_mapping = TRUE)

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v3 *o = old;
    params_v4 *p = next;
    *p = (params_v4){mt_profile_of_old_name(o->profile), "", o->intent, o->normalize,
                     o->blue_mapping};
    if (p->type == MT_PROFILE_FILE)
        memcpy(p->filename, o->profile, sizeof o->profile);
}

static void lift_v4(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    *(params_v5 *)next = (params_v5){*(const params_v4 *)old, MT_PROFILE_LIN_REC709};
}

static void lift_v5(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v5 *o = old;
    params *p = next;
    *p = (params){o->input.type,         "",          o->input.intent, o->input.normalize,
                  o->input.blue_mapping, o->type_work};
    memcpy(p->filename, o->input.filename, sizeof o->input.filename);
    memcpy(p->filename_work, o->filename_work, sizeof o->filename_work);
}

/* It offered working spaces that cannot be one. */
static void lift_v6(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = memcpy(next, old, sizeof *p);
    if (!(p->type_work >= MT_PROFILE_FILE && p->type_work <= MT_PROFILE_LIN_REC2020) &&
        !(p->type_work >= MT_PROFILE_REC709 && p->type_work <= MT_PROFILE_DISPLAY_P3))
        p->type_work = MT_PROFILE_LIN_REC2020;
}

const mt_legacy_step colorin_legacy_params[] = {
    {.version = 1, .size = offsetof(params_v3, normalize)},
    {.version = 2, .size = offsetof(params_v3, blue_mapping), .lift = lift_v2},
    {.version = 3, .size = sizeof(params_v3), .lift = lift_v3},
    {.version = 4, .size = sizeof(params_v4), .lift = lift_v4},
    {.version = 5, .size = sizeof(params_v5), .lift = lift_v5},
    {.version = 6, .size = sizeof(params), .lift = lift_v6},
    {0},
};
