/* Crop and rotate: its fields, defaults and panel. */
#include <string.h>

#include "metol/legacy.h"

#include "params.h"

static const mt_choice keystones[] = {
    {"none", 0},    {"vertical", VERTICAL}, {"horizontal", HORIZONTAL},
    {"full", FULL}, {"old", OLD_KEYSTONE},  {0}};

#define CORNER(member, text, value)                                                  \
    MT_FIELD(params, member), .label = (text), .initial = {value}, .range = {-1, 2}, \
        .slider = {(value) - 0.1, (value) + 0.1}

static const mt_param fields[] = {
    {MT_FIELD(params, angle), .label = "angle", .unit = "°", .range = {-360, 360},
     .slider = {-180, 180}},
    {MT_FIELD(params, cx), .label = "left", .range = {-2, 2}, .slider = {0, 0.4}},
    {MT_FIELD(params, cy), .label = "top", .range = {-2, 2}, .slider = {0, 0.4}},
    {MT_FIELD(params, cw), .label = "right (negative mirrors)", .initial = {1}, .range = {-2, 2},
     .slider = {0.6, 1}},
    {MT_FIELD(params, ch), .label = "bottom (negative mirrors)", .initial = {1}, .range = {-2, 2},
     .slider = {0.6, 1}},
    {MT_FIELD(params, k_h), .label = "old keystone, horizontal", .range = {-1, 1},
     .slider = {-0.3, 0.3}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, k_v), .label = "old keystone, vertical", .range = {-1, 1},
     .slider = {-0.3, 0.3}, .flags = MT_PARAM_UNCHECKED},
    {CORNER(kxa, "top left x", 0.2)},
    {CORNER(kya, "top left y", 0.2)},
    {CORNER(kxb, "top right x", 0.8)},
    {CORNER(kyb, "top right y", 0.2)},
    {CORNER(kxc, "bottom right x", 0.8)},
    {CORNER(kyc, "bottom right y", 0.8)},
    {CORNER(kxd, "bottom left x", 0.2)},
    {CORNER(kyd, "bottom left y", 0.8)},
    {MT_FIELD(params, k_type), .label = "keystone", .choices = keystones,
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, k_sym), .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, k_apply), .label = "apply the keystone", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, crop_auto), .label = "automatic cropping", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, ratio_n), .initial = {-1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, ratio_d), .initial = {-1}, .flags = MT_PARAM_NO_EFFECT},
    {0},
};

static const mt_control layout[] = {
    {.field = "angle"},
    {.field = "cx"},
    {.field = "cy"},
    {.field = "cw"},
    {.field = "ch"},
    {.field = "crop_auto"},
    {.kind = MT_CONTROL_FOLD, .title = "keystone"},
    {.field = "k_type"},
    {.field = "k_apply", .when = {"k_type", MT_LIST("vertical", "horizontal", "full")}},
    {.field = "k_h", .when = {"k_type", MT_LIST("old")}},
    {.field = "k_v", .when = {"k_type", MT_LIST("old")}},
    {.kind = MT_CONTROL_FOLD,
     .title = "corners of the keystone",
     .when = {"k_type", MT_LIST("vertical", "horizontal", "full")}},
    {.field = "kxa"},
    {.field = "kya"},
    {.field = "kxb"},
    {.field = "kyb"},
    {.field = "kxc"},
    {.field = "kyc"},
    {.field = "kxd"},
    {.field = "kyd"},
    {0},
};

/* ---- Old versions ---- */

/* Versions 2 and 3 end after k_v. The first has one keystone, and a bit in it for its axis. */
static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const int horizontal = 0x40000000;
    params p = {0};
    memcpy(&p, old, offsetof(params, kxa));
    const int bits = mt_float_bits(p.k_h);
    p.k_h = bits & horizontal ? mt_bits_float(bits & ~horizontal) : 0;
    p.k_v = bits & horizontal ? 0 : mt_bits_float(bits);
    memcpy(next, &p, offsetof(params, kxa));
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {.kxa = 0.2f, 0.2f, 0.8f, 0.2f, 0.8f, 0.8f, 0.2f, 0.8f, .crop_auto = TRUE};
    memcpy(&p, old, offsetof(params, kxa));
    p.k_type = p.k_h == 0 && p.k_v == 0 ? 0 : OLD_KEYSTONE;
    memcpy(next, &p, offsetof(params, ratio_n));
}

MT_DEFINE_APPENDING(lift_v4, params, offsetof(params, ratio_n), sizeof(params), .ratio_n = -2,
                    .ratio_d = -2)

/* darktable has never read version 1 into a later one. */
static const mt_legacy_step legacy_params[] = {
    {.version = 2, .size = offsetof(params, kxa), .lift = lift_v2},
    {.version = 3, .size = offsetof(params, kxa), .lift = lift_v3},
    {.version = 4, .size = offsetof(params, ratio_n), .lift = lift_v4},
    {0},
};

const mt_description description = {
    .info.name = "clipping",
    .info.label = "crop and rotate",
    .info.purpose = "Crops, turns, mirrors and corrects keystone, in older edits. For a new edit, "
                    "use crop, and rotate and perspective.",
    .info.version = 5,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO | MT_TRAIT_FRAMING,
    .info.layout = layout,
    .legacy_params = legacy_params,
};
