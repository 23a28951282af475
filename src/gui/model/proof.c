#include "model/proof.h"

#include "base/profiles.h"

#define CAIRO_PIXEL (G_BYTE_ORDER == G_LITTLE_ENDIAN ? TYPE_BGRA_8 : TYPE_ARGB_8)
#define OUT_OF_GAMUT 0x00ffff /* cyan, as in darktable */

/* Colours pass through the device's own 16-bit values, which is what clips them to its gamut. */
struct Proof {
    GBytes *source, *device, *display;
    cmsHTRANSFORM to_device, to_display, source_to_lab, device_to_lab;
    int channels;     /* of the device */
    double tolerance; /* the delta E that its round trip may have within the gamut */
};

static cmsHTRANSFORM transform_new(Profile *from, cmsUInt32Number from_type, Profile *to,
                                   cmsUInt32Number to_type, gboolean maps_black)
{
    return cmsCreateTransform(from, from_type, to, to_type, INTENT_RELATIVE_COLORIMETRIC,
                              cmsFLAGS_NOCACHE | cmsFLAGS_HIGHRESPRECALC |
                                  (maps_black ? cmsFLAGS_BLACKPOINTCOMPENSATION : 0));
}

static GBytes *ref_or_null(GBytes *bytes)
{
    return bytes ? g_bytes_ref(bytes) : NULL;
}

/* Only the way to the display leaves black unmapped, so that paper's is as grey as it will be. */
static Proof *proof_new(GBytes *source_icc, GBytes *device_icc, GBytes *display_icc)
{
    Proof *proof = g_new(Proof, 1);
    *proof = (Proof){.source = ref_or_null(source_icc),
                     .device = g_bytes_ref(device_icc),
                     .display = ref_or_null(display_icc)};
    g_autoptr(Profile) source = profile_open(source_icc), device = profile_open(device_icc),
                       display = profile_open(display_icc), lab = cmsCreateLab4Profile(NULL);
    if (!source || !device || !display)
        return proof;
    const cmsUInt32Number inks = cmsFormatterForColorspaceOfProfile(device, 2, FALSE);
    proof->channels = (int)T_CHANNELS(inks);
    proof->tolerance = cmsIsMatrixShaper(device) ? 3 : 5;
    proof->to_device = transform_new(source, TYPE_RGB_16, device, inks, TRUE);
    proof->to_display = transform_new(device, inks, display, CAIRO_PIXEL, FALSE);
    proof->source_to_lab = transform_new(source, TYPE_RGB_16, lab, TYPE_Lab_16, TRUE);
    proof->device_to_lab = transform_new(device, inks, lab, TYPE_Lab_16, TRUE);
    return proof;
}

static gboolean works(const Proof *proof)
{
    return proof->to_device && proof->to_display && proof->source_to_lab && proof->device_to_lab;
}

void proof_free(Proof *proof)
{
    g_clear_pointer(&proof->to_device, cmsDeleteTransform);
    g_clear_pointer(&proof->to_display, cmsDeleteTransform);
    g_clear_pointer(&proof->source_to_lab, cmsDeleteTransform);
    g_clear_pointer(&proof->device_to_lab, cmsDeleteTransform);
    g_bytes_unref(proof->source);
    g_bytes_unref(proof->device);
    g_bytes_unref(proof->display);
    g_free(proof);
}

gboolean proof_accepts(GBytes *profile)
{
    g_autoptr(Profile) device = profile_open(profile);
    return device && cmsGetDeviceClass(device) != cmsSigLinkClass &&
           cmsIsIntentSupported(device, INTENT_RELATIVE_COLORIMETRIC, LCMS_USED_AS_INPUT) &&
           cmsIsIntentSupported(device, INTENT_RELATIVE_COLORIMETRIC, LCMS_USED_AS_OUTPUT);
}

static void mark_gamut(const Proof *proof, const guint16 *rgb, const guint16 *inks, guint32 *row,
                       gsize width)
{
    g_autofree guint16 *wanted = g_new(guint16, 3 * width), *given = g_new(guint16, 3 * width);
    cmsDoTransform(proof->source_to_lab, rgb, wanted, width);
    cmsDoTransform(proof->device_to_lab, inks, given, width);
    for (gsize x = 0; x < width; x++) {
        cmsCIELab before, after;
        cmsLabEncoded2Float(&before, wanted + 3 * x);
        cmsLabEncoded2Float(&after, given + 3 * x);
        if (cmsDeltaE(&before, &after) > proof->tolerance)
            row[x] = OUT_OF_GAMUT;
    }
}

static void paint_row(const Proof *proof, gboolean marks_gamut, const Frame *frame, int y,
                      guint32 *row)
{
    const mt_pixels *p = &frame->pixels;
    const gsize width = p->width;
    g_autofree guint16 *rgb = g_new(guint16, 3 * width);
    g_autofree guint16 *inks = g_new(guint16, proof->channels * width);
    for (gsize x = 0; x < width; x++)
        frame_colour(frame, p->x + (int)x, p->y + y, rgb + 3 * x);
    cmsDoTransform(proof->to_device, rgb, inks, width);
    cmsDoTransform(proof->to_display, inks, row, width);
    if (marks_gamut)
        mark_gamut(proof, rgb, inks, row, width);
}

static gboolean is_same(GBytes *a, GBytes *b)
{
    return a && b ? g_bytes_equal(a, b) : a == b;
}

void proof_paint(Proof **kept, const ProofSettings *settings, GBytes *display, Frame *frame)
{
    if (*kept && !(is_same((*kept)->source, frame->profile) && is_same((*kept)->display, display) &&
                   is_same((*kept)->device, settings->profile)))
        g_clear_pointer(kept, proof_free);
    if (!*kept)
        *kept = proof_new(frame->profile, settings->profile, display);
    const Proof *proof = *kept;
    frame->surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, frame->pixels.width, frame->pixels.height);
    guint8 *data = cairo_image_surface_get_data(frame->surface);
    const gsize stride = cairo_image_surface_get_stride(frame->surface);
    const int height = data && works(proof) ? frame->pixels.height : 0;
#pragma omp parallel for schedule(dynamic, 32)
    for (int y = 0; y < height; y++)
        paint_row(proof, settings->marks_gamut, frame, y, (guint32 *)(data + y * stride));
    cairo_surface_mark_dirty(frame->surface);
}
