#include "metol/profile.h"

#include <lcms2.h>
#include <string.h>

#include "common/grey_profile.h"
#include "metol/error.h"
#include "metol/metol.h"
#include "metol/piece.h"
#include "metol/tools.h"

enum {
    LARGEST_PROFILE = 64 << 20
};

const mt_choice mt_profile_choices[] = {
    {"none", MT_PROFILE_NONE, .is_offered = mt_is_never_offered},
    {"file", MT_PROFILE_FILE, .label = "ICC file"},
    {"srgb", MT_PROFILE_SRGB, .label = "sRGB"},
    {"adobergb", MT_PROFILE_ADOBERGB, .label = "Adobe RGB"},
    {"lin_rec709", MT_PROFILE_LIN_REC709, .label = "linear Rec709"},
    {"lin_rec2020", MT_PROFILE_LIN_REC2020, .label = "linear Rec2020"},
    {"xyz", MT_PROFILE_XYZ, .label = "XYZ"},
    {"lab", MT_PROFILE_LAB, .missing = TRUE},
    {"infrared", MT_PROFILE_INFRARED},
    {"display", MT_PROFILE_DISPLAY, .is_offered = mt_is_never_offered},
    {"embedded_icc", MT_PROFILE_EMBEDDED_ICC, .label = "embedded ICC"},
    {"embedded_matrix", MT_PROFILE_EMBEDDED_MATRIX},
    {"standard_matrix", MT_PROFILE_STANDARD_MATRIX},
    {"enhanced_matrix", MT_PROFILE_ENHANCED_MATRIX},
    {"vendor_matrix", MT_PROFILE_VENDOR_MATRIX},
    {"alternate_matrix", MT_PROFILE_ALTERNATE_MATRIX},
    {"brg", MT_PROFILE_BRG, .label = "BRG"},
    {"export", MT_PROFILE_EXPORT, .is_offered = mt_is_never_offered},
    {"softproof", MT_PROFILE_SOFTPROOF, .is_offered = mt_is_never_offered},
    {"work", MT_PROFILE_WORK, .is_offered = mt_is_never_offered},
    {"display2", MT_PROFILE_DISPLAY2, .is_offered = mt_is_never_offered},
    {"rec709", MT_PROFILE_REC709, .label = "Rec709"},
    {"prophoto_rgb", MT_PROFILE_PROPHOTO_RGB, .label = "linear ProPhoto"},
    {"pq_rec2020", MT_PROFILE_PQ_REC2020, .label = "PQ Rec2020"},
    {"hlg_rec2020", MT_PROFILE_HLG_REC2020, .label = "HLG Rec2020"},
    {"pq_p3", MT_PROFILE_PQ_P3, .label = "PQ P3"},
    {"hlg_p3", MT_PROFILE_HLG_P3, .label = "HLG P3"},
    {"display_p3", MT_PROFILE_DISPLAY_P3, .label = "Display P3"},
    {"lin_adobergb", MT_PROFILE_LIN_ADOBERGB, .label = "linear Adobe RGB"},
    {"lin_display_p3", MT_PROFILE_LIN_DISPLAY_P3, .label = "linear Display P3"},
    {"prophoto_gamma", MT_PROFILE_PROPHOTO_GAMMA, .label = "ProPhoto RGB"},
    {0},
};

const mt_choice mt_intent_choices[] = {
    {"perceptual", INTENT_PERCEPTUAL},
    {"relative_colorimetric", INTENT_RELATIVE_COLORIMETRIC},
    {"saturation", INTENT_SATURATION},
    {"absolute_colorimetric", INTENT_ABSOLUTE_COLORIMETRIC},
    {0},
};

/* ---- Built-in spaces ---- */

// clang-format off
#define D65 {0.31271, 0.32902}
#define D50 {0.34567, 0.35850}
// clang-format on
static const mt_primaries rec709 = {{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}}, D65};
static const mt_primaries brg = {{{0.15, 0.06}, {0.64, 0.33}, {0.30, 0.60}}, D65};
static const mt_primaries bgr = {{{0.15, 0.06}, {0.30, 0.60}, {0.64, 0.33}}, D65};
static const mt_primaries adobe = {{{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}}, D65};
static const mt_primaries rec2020 = {{{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}}, D65};
static const mt_primaries p3 = {{{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}}, D65};
static const mt_primaries prophoto = {
    {{0.734699, 0.265301}, {0.159597, 0.840403}, {0.036598, 0.000105}}, D50};

static const mt_power_curve linear_curve = {1, 0, 1, 0};
static const mt_power_curve srgb_curve = {2.4, 0.055, 12.92, 0.04045};
static const mt_power_curve rec709_curve = {1 / 0.45, 0.099, 4.5, 0.081};
static const mt_power_curve adobe_curve = {563.0 / 256, 0, 1, 0};
static const mt_power_curve romm_curve = {1.8, 0, 16, 1.0 / 32};

/* The perceptual quantiser of SMPTE ST 2084. */
static double decode_pq(double encoded)
{
    const double root = pow(encoded, 32.0 / 2523);
    return pow(fmax(root - 107.0 / 128, 0) / (2413.0 / 128 - 2392.0 / 128 * root), 8192.0 / 1305);
}

/* Hybrid log-gamma of ITU-R BT.2100, with darktable's black lift of 0.04. */
static double decode_hlg(double encoded)
{
    const double lifted = 0.96 * encoded + 0.04;
    if (encoded <= 0)
        return 0;
    if (lifted <= 0.5)
        return lifted * lifted / 3;
    return (exp((lifted - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

typedef struct {
    mt_profile_type type;
    const char *name;
    const mt_primaries *primaries; /* NULL for XYZ itself */
    const mt_power_curve *power;
    double (*decode)(double encoded); /* where no power curve fits */
} space;

static const space spaces[] = {
    {MT_PROFILE_SRGB, "sRGB", &rec709, &srgb_curve},
    {MT_PROFILE_ADOBERGB, "Adobe RGB (compatible)", &adobe, &adobe_curve},
    {MT_PROFILE_LIN_REC709, "Linear Rec709 RGB", &rec709, &linear_curve},
    {MT_PROFILE_LIN_REC2020, "Linear Rec2020 RGB", &rec2020, &linear_curve},
    {MT_PROFILE_XYZ, "Linear XYZ", NULL, &linear_curve},
    {MT_PROFILE_INFRARED, "Linear infrared BGR", &bgr, &linear_curve},
    {MT_PROFILE_BRG, "BRG", &brg, &srgb_curve},
    {MT_PROFILE_REC709, "Rec709 RGB", &rec709, &rec709_curve},
    {MT_PROFILE_PROPHOTO_RGB, "Linear ProPhoto RGB", &prophoto, &linear_curve},
    {MT_PROFILE_PQ_REC2020, "PQ Rec2020 RGB", &rec2020, .decode = decode_pq},
    {MT_PROFILE_HLG_REC2020, "HLG Rec2020 RGB", &rec2020, .decode = decode_hlg},
    {MT_PROFILE_PQ_P3, "PQ P3 RGB", &p3, .decode = decode_pq},
    {MT_PROFILE_HLG_P3, "HLG P3 RGB", &p3, .decode = decode_hlg},
    {MT_PROFILE_DISPLAY_P3, "Display P3 RGB", &p3, &srgb_curve},
    {MT_PROFILE_LIN_ADOBERGB, "Linear Adobe RGB (compatible)", &adobe, &linear_curve},
    {MT_PROFILE_LIN_DISPLAY_P3, "Linear Display P3 RGB", &p3, &linear_curve},
    {MT_PROFILE_PROPHOTO_GAMMA, "ProPhoto RGB", &prophoto, &romm_curve},
};

/* Like darktable, this takes sRGB for a type that names no space. */
static const space *find_space(mt_profile_type type)
{
    for (gsize i = 0; i < G_N_ELEMENTS(spaces); i++)
        if (spaces[i].type == type)
            return &spaces[i];
    return &spaces[0];
}

static mt_matrix adaptation_to_d50(const space *s)
{
    return mt_adaptation(mt_bradford, mt_xy_to_xyz(s->primaries->white), MT_D50_XYZ);
}

static mt_matrix space_to_xyz(const space *s)
{
    if (!s->primaries)
        return MT_IDENTITY;
    return mt_matrix_product(adaptation_to_d50(s), mt_primaries_to_xyz(*s->primaries));
}

mt_matrix mt_space_to_xyz(mt_profile_type type)
{
    return space_to_xyz(find_space(type));
}

mt_matrix mt_signal_to_xyz(const mt_signal *signal)
{
    return signal->profile && signal->profile->is_matrix ? signal->profile->to_xyz
                                                         : mt_space_to_xyz(MT_PROFILE_LIN_REC2020);
}

static cmsToneCurve *tone_curve(const space *s)
{
    if (!s->power) {
        guint16 table[4096];
        for (int i = 0; i < 4096; i++)
            table[i] = (guint16)lround(65535 * fmin(s->decode(i / 4095.0), 1));
        return cmsBuildTabulatedToneCurve16(NULL, 4096, table);
    }
    const mt_power_curve *p = s->power;
    if (p->knee == 0)
        return cmsBuildGamma(NULL, p->gamma);
    const double terms[] = {p->gamma, 1 / (1 + p->offset), p->offset / (1 + p->offset),
                            1 / p->slope, p->knee};
    return cmsBuildParametricToneCurve(NULL, 4, terms);
}

static void write_text(cmsHPROFILE handle, cmsTagSignature tag, const char *text)
{
    cmsMLU *localised = cmsMLUalloc(NULL, 1);
    cmsMLUsetASCII(localised, "en", "US", text);
    cmsWriteTag(handle, tag, localised);
    cmsMLUfree(localised);
}

/* The header's date is fixed, so that the same edit gives the same file on any day. */
static GBytes *serialise(cmsHPROFILE handle)
{
    static const guint8 date[12] = {2026 >> 8, 2026 & 255, 0, 1, 0, 1};
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(handle, NULL, &size);
    guint8 *bytes = g_malloc(size);
    cmsSaveProfileToMem(handle, bytes, &size);
    memcpy(bytes + offsetof(cmsICCHeader, date), date, sizeof date);
    return g_bytes_new_take(bytes, size);
}

static const cmsTagSignature colorant_tags[3] = {cmsSigRedColorantTag, cmsSigGreenColorantTag,
                                                 cmsSigBlueColorantTag};

static mt_profile *new_built_in(const space *s)
{
    mt_profile *profile = mt_profile_new_matrix(space_to_xyz(s));
    if (s->power != &linear_curve)
        profile->curve = s->power ? MT_CURVE_POWER : MT_CURVE_OTHER;
    if (s->power)
        profile->power = *s->power;

    cmsToneCurve *curve = tone_curve(s);
    const mt_xy white = s->primaries ? s->primaries->white : mt_xyz_to_xy(MT_D50_XYZ);
    profile->handle = cmsCreateRGBProfile(&(cmsCIExyY){white.x, white.y, 1}, NULL,
                                          (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    const mt_matrix *m = &profile->to_xyz;
    for (int c = 0; c < 3; c++)
        cmsWriteTag(profile->handle, colorant_tags[c],
                    &(cmsCIEXYZ){m->m[0][c], m->m[1][c], m->m[2][c]});
    if (s->primaries)
        cmsWriteTag(profile->handle, cmsSigChromaticAdaptationTag, adaptation_to_d50(s).m);
    write_text(profile->handle, cmsSigProfileDescriptionTag, s->name);
    write_text(profile->handle, cmsSigCopyrightTag, "Public domain");
    profile->icc = serialise(profile->handle);
    return profile;
}

/* ---- Spaces that files describe ---- */

static GBytes *grey_icc_of(const cmsToneCurve *curve)
{
    cmsHPROFILE handle = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    GBytes *icc = serialise(handle);
    cmsCloseProfile(handle);
    return icc;
}

GBytes *mt_icc_to_grey(GBytes *icc)
{
    g_autoptr(mt_profile) rgb = mt_profile_new_icc(icc, NULL);
    return rgb && rgb->is_matrix ? grey_icc_of(cmsReadTag(rgb->handle, cmsSigGreenTRCTag)) : NULL;
}

/* A built-in space keeps its own profile, by which it is recognised. */
static GBytes *icc_of(space s, gboolean is_grey)
{
    for (gsize i = 0; i < G_N_ELEMENTS(spaces); i++)
        if (spaces[i].primaries == s.primaries && spaces[i].power == s.power &&
            spaces[i].decode == s.decode)
            s = spaces[i];
    if (!is_grey) {
        g_autoptr(mt_profile) profile = new_built_in(&s);
        return g_bytes_ref(profile->icc);
    }
    cmsToneCurve *curve = tone_curve(&s);
    GBytes *icc = grey_icc_of(curve);
    cmsFreeToneCurve(curve);
    return icc;
}

GBytes *mt_icc_from_gamma(const mt_primaries *primaries, double gamma, gboolean is_grey)
{
    const mt_power_curve power = {.gamma = gamma, .slope = 1};
    return icc_of((space){.name = "RGB",
                          .primaries = primaries ? primaries : &rec709,
                          .power = gamma == 0   ? &srgb_curve
                                   : gamma == 1 ? &linear_curve
                                                : &power},
                  is_grey);
}

/* Tables 2 and 3 of H.273. The first of two equal entries is the one that exports get. */
static const mt_primaries *const coded_primaries[] = {
    [MT_CICP_REC709] = &rec709,
    [4] = &(mt_primaries){{{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}}, {0.310, 0.316}},
    [5] = &(mt_primaries){{{0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}}, D65},
    [6] = &(mt_primaries){{{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}}, D65},
    [7] = &(mt_primaries){{{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}}, D65},
    [8] = &(mt_primaries){{{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}}, {0.310, 0.316}},
    [MT_CICP_REC2020] = &rec2020,
    [11] = &(mt_primaries){{{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}}, {0.314, 0.351}},
    [MT_CICP_P3] = &p3,
    [22] = &(mt_primaries){{{0.630, 0.340}, {0.295, 0.605}, {0.155, 0.077}}, D65},
};
static const space coded_transfers[] = {
    [MT_CICP_REC709] = {.power = &rec709_curve},
    [4] = {.power = &(mt_power_curve){.gamma = 2.2, .slope = 1}},
    [5] = {.power = &(mt_power_curve){.gamma = 2.8, .slope = 1}},
    [6] = {.power = &rec709_curve},
    [8] = {.power = &linear_curve},
    [MT_CICP_SRGB] = {.power = &srgb_curve},
    [14] = {.power = &rec709_curve},
    [15] = {.power = &rec709_curve},
    [MT_CICP_PQ] = {.decode = decode_pq},
    [MT_CICP_HLG] = {.decode = decode_hlg},
};

GBytes *mt_icc_from_code_points(mt_cicp codes, gboolean is_grey)
{
    if ((gsize)codes.primaries >= G_N_ELEMENTS(coded_primaries) ||
        (gsize)codes.transfer >= G_N_ELEMENTS(coded_transfers))
        return NULL;
    space s = coded_transfers[codes.transfer];
    s.name = "RGB";
    s.primaries = coded_primaries[codes.primaries];
    return s.primaries && (s.power || s.decode) ? icc_of(s, is_grey) : NULL;
}

static mt_cicp code_points_of(const space *s)
{
    mt_cicp codes = {0};
    for (int i = G_N_ELEMENTS(coded_primaries) - 1; i > 0; i--)
        if (s->primaries && coded_primaries[i] == s->primaries)
            codes.primaries = i;
    for (int i = G_N_ELEMENTS(coded_transfers) - 1; i > 0; i--)
        if (coded_transfers[i].power == s->power && coded_transfers[i].decode == s->decode)
            codes.transfer = i;
    return codes;
}

mt_cicp mt_icc_code_points(GBytes *icc)
{
    for (gsize i = 0; i < G_N_ELEMENTS(spaces); i++) {
        const mt_cicp codes = code_points_of(&spaces[i]);
        g_autoptr(mt_profile) profile =
            codes.primaries && codes.transfer ? new_built_in(&spaces[i]) : NULL;
        if (profile && g_bytes_equal(icc, profile->icc))
            return codes;
    }
    return (mt_cicp){0};
}

/* ---- ICC files ---- */

static gboolean has_lookup_tables(cmsHPROFILE handle)
{
    return cmsIsTag(handle, cmsSigAToB0Tag) || cmsIsTag(handle, cmsSigAToB1Tag) ||
           cmsIsTag(handle, cmsSigBToA0Tag) || cmsIsTag(handle, cmsSigBToA1Tag);
}

static gboolean read_matrix_and_curves(mt_profile *profile)
{
    gboolean linear = TRUE;
    for (int c = 0; c < 3; c++) {
        const cmsTagSignature curve_tags[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
        const cmsCIEXYZ *colorant = cmsReadTag(profile->handle, colorant_tags[c]);
        const cmsToneCurve *curve = cmsReadTag(profile->handle, curve_tags[c]);
        if (!colorant || !curve)
            return FALSE;
        profile->to_xyz.m[0][c] = colorant->X;
        profile->to_xyz.m[1][c] = colorant->Y;
        profile->to_xyz.m[2][c] = colorant->Z;
        linear = linear && cmsIsToneCurveLinear(curve);
    }
    profile->curve = linear ? MT_CURVE_LINEAR : MT_CURVE_OTHER;
    return mt_matrix_is_invertible(profile->to_xyz);
}

mt_profile *mt_profile_new_icc(GBytes *icc, GError **error)
{
    g_autoptr(mt_profile) profile = g_new0(mt_profile, 1);
    profile->icc = g_bytes_ref(icc);
    if (g_bytes_get_size(icc) > 0 && g_bytes_get_size(icc) <= LARGEST_PROFILE)
        profile->handle = cmsOpenProfileFromMem(g_bytes_get_data(icc, NULL),
                                                (cmsUInt32Number)g_bytes_get_size(icc));
    if (!profile->handle) {
        mt_set_error(error, MT_ERROR_INPUT, "not an ICC profile of at most %d MB",
                     LARGEST_PROFILE >> 20);
        return NULL;
    }
    if (cmsGetColorSpace(profile->handle) != cmsSigRgbData) {
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "the ICC profile is not for RGB");
        return NULL;
    }
    profile->is_matrix = !has_lookup_tables(profile->handle) && read_matrix_and_curves(profile);
    return g_steal_pointer(&profile);
}

/* Sidecars hold absolute paths, perhaps of another machine and with its separators. */
static char *locate(const char *filename, const char *folder)
{
    g_autofree char *portable = g_strdelimit(g_strdup(filename), "\\", '/');
    g_autofree char *name = g_path_get_basename(portable);
    g_autofree char *installed = g_build_filename(folder, name, NULL);
    if (!g_file_test(filename, G_FILE_TEST_EXISTS) &&
        g_file_test(installed, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&installed);
    return g_strdup(filename);
}

static mt_profile *new_from_file(const char *filename, const char *folder, GError **error)
{
    g_autofree char *path = locate(filename, folder);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        mt_set_error(error, MT_ERROR_INPUT, "there is no ICC profile '%s'", filename);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return NULL;
    g_autoptr(GBytes) icc = g_mapped_file_get_bytes(file);
    mt_profile *profile = mt_profile_new_icc(icc, error);
    if (!profile)
        g_prefix_error(error, "'%s': ", path);
    return profile;
}

mt_profile *mt_profile_new(mt_profile_type type, const char *filename, const char *folder,
                           GError **error)
{
    return type == MT_PROFILE_FILE ? new_from_file(filename, folder, error)
                                   : new_built_in(find_space(type));
}

mt_profile *mt_profile_new_matrix(mt_matrix to_xyz)
{
    mt_profile *profile = g_new(mt_profile, 1);
    *profile = (mt_profile){.is_matrix = TRUE, .to_xyz = to_xyz, .curve = MT_CURVE_LINEAR};
    return profile;
}

void mt_profile_free(mt_profile *profile)
{
    if (!profile)
        return;
    if (profile->handle)
        cmsCloseProfile(profile->handle);
    g_clear_pointer(&profile->icc, g_bytes_unref);
    g_free(profile);
}

mt_profile_type mt_profile_of_old_name(const char name[MT_OLD_NAME_SIZE])
{
    static const mt_choice names[] = {
        {"eprofile", MT_PROFILE_EMBEDDED_ICC},
        {"ematrix", MT_PROFILE_EMBEDDED_MATRIX},
        {"cmatrix", MT_PROFILE_STANDARD_MATRIX},
        {"darktable", MT_PROFILE_ENHANCED_MATRIX},
        {"vendor", MT_PROFILE_VENDOR_MATRIX},
        {"alternate", MT_PROFILE_ALTERNATE_MATRIX},
        {"sRGB", MT_PROFILE_SRGB},
        {"adobergb", MT_PROFILE_ADOBERGB},
        {"linear_rgb", MT_PROFILE_LIN_REC709},
        {"linear_rec709_rgb", MT_PROFILE_LIN_REC709},
        {"linear_rec2020_rgb", MT_PROFILE_LIN_REC2020},
        {"infrared", MT_PROFILE_INFRARED},
        {"XYZ", MT_PROFILE_XYZ},
        {"Lab", MT_PROFILE_LAB},
        {"X profile", MT_PROFILE_DISPLAY},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (strncmp(name, names[i].name, MT_OLD_NAME_SIZE) == 0)
            return names[i].value;
    return MT_PROFILE_FILE;
}

mt_profile *mt_piece_own_profile(mt_piece *piece, mt_profile *profile)
{
    return mt_piece_own(piece, profile, (GDestroyNotify)mt_profile_free);
}

GBytes *mt_output_profile_new(const char *type, GError **error)
{
    const mt_choice *choice = mt_profile_choices;
    while (choice->name && !g_str_equal(choice->name, type))
        choice++;
    if (!choice->name || choice->value == MT_PROFILE_FILE) {
        mt_set_error(error, MT_ERROR_USAGE, "there is no built-in profile '%s'", type);
        return NULL;
    }
    g_autoptr(mt_profile) profile = mt_profile_new(choice->value, NULL, NULL, error);
    return profile ? g_bytes_ref(profile->icc) : NULL;
}
