/* RGB colour spaces: the built-in ones and ICC files.
 *
 * A function that makes or finds a profile gives it to the caller, who frees it with
 * mt_profile_free() or hands it to a piece. The profiles of a signal are only borrowed. Release the
 * GBytes that a function returns with g_bytes_unref(). */
#pragma once

#include "kernels/profile.h"
#include "metol/cicp.h"
#include "metol/colour.h"
#include "metol/signal.h"

G_BEGIN_DECLS

/* darktable's numbers, as sidecars store them. */
typedef enum {
    MT_PROFILE_NONE = -1,
    MT_PROFILE_FILE,
    MT_PROFILE_SRGB,
    MT_PROFILE_ADOBERGB,
    MT_PROFILE_LIN_REC709,
    MT_PROFILE_LIN_REC2020,
    MT_PROFILE_XYZ,
    MT_PROFILE_LAB,
    MT_PROFILE_INFRARED,
    MT_PROFILE_DISPLAY,
    MT_PROFILE_EMBEDDED_ICC,
    MT_PROFILE_EMBEDDED_MATRIX,
    MT_PROFILE_STANDARD_MATRIX,
    MT_PROFILE_ENHANCED_MATRIX,
    MT_PROFILE_VENDOR_MATRIX,
    MT_PROFILE_ALTERNATE_MATRIX,
    MT_PROFILE_BRG,
    MT_PROFILE_EXPORT,
    MT_PROFILE_SOFTPROOF,
    MT_PROFILE_WORK,
    MT_PROFILE_DISPLAY2,
    MT_PROFILE_REC709,
    MT_PROFILE_PROPHOTO_RGB,
    MT_PROFILE_PQ_REC2020,
    MT_PROFILE_HLG_REC2020,
    MT_PROFILE_PQ_P3,
    MT_PROFILE_HLG_P3,
    MT_PROFILE_DISPLAY_P3,
    /* Metol's own. */
    MT_PROFILE_LIN_ADOBERGB = 100,
    MT_PROFILE_LIN_DISPLAY_P3,
    MT_PROFILE_PROPHOTO_GAMMA,
} mt_profile_type;

enum {
    MT_OLD_NAME_SIZE = 100
};

/* The profile that an old parameter block means by a name; MT_PROFILE_FILE if it is a file's. */
mt_profile_type mt_profile_of_old_name(const char name[MT_OLD_NAME_SIZE]);

/* For parameter tables. */
extern const mt_choice mt_profile_choices[], mt_intent_choices[];

typedef enum {
    MT_CURVE_LINEAR,
    MT_CURVE_POWER,
    MT_CURVE_OTHER,
} mt_curve_kind;

/* An encoded value e means ((e + offset) / (1 + offset))^gamma, or e / slope below `knee`. */
typedef struct {
    double gamma, offset, slope, knee;
} mt_power_curve;

struct mt_profile {
    void *handle;       /* Little CMS's; NULL for a bare matrix */
    GBytes *icc;        /* what an exported file embeds; NULL for a bare matrix */
    gboolean is_matrix; /* curves and a matrix describe it, so the fields below hold */
    mt_matrix to_xyz;   /* linear RGB to XYZ, adapted to D50 */
    mt_curve_kind curve;
    mt_power_curve power;
};

/* A built-in profile, or for MT_PROFILE_FILE the named file. A name that does not exist as given
 * is also looked for in `folder`. */
mt_profile *mt_profile_new(mt_profile_type type, const char *filename, const char *folder,
                           GError **error);
/* The same, with color/`kind` in darktable's configuration as the folder. */
mt_profile *mt_piece_find_profile(const mt_piece *piece, mt_profile_type type, const char *filename,
                                  const char *kind, GError **error);
mt_profile *mt_profile_new_icc(GBytes *icc, GError **error);
mt_profile *mt_profile_new_matrix(mt_matrix to_xyz);
void mt_profile_free(mt_profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_profile, mt_profile_free)

/* ---- Colour spaces that files describe without a profile ---- */

/* The code points of a built-in profile, where H.273 has them. */
mt_cicp mt_icc_code_points(GBytes *icc);
/* A profile for code points, or NULL if they are unknown. */
GBytes *mt_icc_from_code_points(mt_cicp codes, gboolean is_grey);
/* A profile in which light is the value to the power of `gamma`. NULL `primaries` are sRGB's, and
 * so is the curve for a gamma of 0. */
GBytes *mt_icc_from_gamma(const mt_primaries *primaries, double gamma, gboolean is_grey);

/* mt_piece_own() for a profile, which may be NULL. */
mt_profile *mt_piece_own_profile(mt_piece *piece, mt_profile *profile);

/* For mt_encode() and mt_decode(), of a profile whose curve is linear or a power. */
static inline mt_encoding mt_profile_encoding(const mt_profile *profile)
{
    const mt_power_curve curve = profile->power;
    if (profile->curve == MT_CURVE_LINEAR)
        return (mt_encoding){1, 1, 0, 1, G_MAXFLOAT};
    return (mt_encoding){(float)(1 / curve.gamma), (float)(1 + curve.offset), (float)curve.offset,
                         (float)curve.slope, (float)(curve.knee / curve.slope)};
}

/* Linear RGB to XYZ under D50 for a built-in space, without making its profile. */
mt_matrix mt_space_to_xyz(mt_profile_type type);
/* The same for the pixels of a signal. Before the input profile, it is the usual working space. */
mt_matrix mt_signal_to_xyz(const mt_signal *signal);

G_END_DECLS
