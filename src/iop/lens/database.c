#include <lensfun.h>

#include "metol/data.h"
#include "metol/piece.h"

#include "model.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define WITH_KNOWN_LEAK(call) (__lsan_disable(), call, __lsan_enable())
#else
#define WITH_KNOWN_LEAK(call) (call)
#endif

/* All of Lensfun's lenses share state that it does not guard, so one thread at a time has them. */
static GMutex turn;
static lfDatabase *loaded;

/* Lensfun changes the process's locale while it parses, and leaks a path. Python's wheel brings a
 * database for a system that has none. */
static lfDatabase *borrow_database(void)
{
    g_mutex_lock(&turn);
    if (loaded)
        return loaded;
    g_autofree char *own = mt_data_path("lensfun");
    lfError status;
    WITH_KNOWN_LEAK((loaded = lf_db_new(), status = lf_db_load(loaded)));
    if (status != LF_NO_ERROR)
        lf_db_load_directory(loaded, own);
    return loaded;
}

static void give_back(lfDatabase *database G_GNUC_UNUSED)
{
    g_mutex_unlock(&turn);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lfDatabase, give_back)

__attribute__((destructor)) static void free_database(void)
{
    if (!g_mutex_trylock(&turn))
        return;
    g_clear_pointer(&loaded, lf_db_destroy);
    g_mutex_unlock(&turn);
}

static const lfCamera *find_camera(const lfDatabase *database, const char *make, const char *model)
{
    const lfCamera **found = *model ? lf_db_find_cameras_ext(database, make, model, 0) : NULL;
    const lfCamera *best = found ? found[0] : NULL;
    lf_free((void *)found);
    return best;
}

/* Without a name, the plainest of a compact camera's entries; the others are its converters. */
static const lfLens *find_lens(const lfDatabase *database, const lfCamera *camera, const char *name)
{
    const lfLens **found = lf_db_find_lenses_hd(database, camera, NULL, name, 0);
    const lfLens *best = found ? found[0] : NULL;
    for (int i = 0; found && found[i] && !*name; i++)
        if (strlen(found[i]->Model) < strlen(best->Model))
            best = found[i];
    lf_free((void *)found);
    return best;
}

/* An older Exiv2 lacks the names of other makers' recent lenses, which darktable's has. Such a lens
 * is taken for the one with its range, if the mount has no second. */
static const lfLens *find_only_lens(const lfDatabase *database, const lfCamera *camera,
                                    const char *range)
{
    lfLens *wanted = lf_lens_new();
    wanted->Model = lf_mlstr_dup((lfMLstr)range);
    lf_lens_guess_parameters(wanted);
    const lfLens *only = NULL;
    gboolean is_ambiguous = FALSE;
    for (const lfLens *const *each = lf_db_get_lenses(database); *each; each++) {
        const lfLens *lens = *each;
        if (lens->MinFocal != wanted->MinFocal || lens->MaxFocal != wanted->MaxFocal ||
            fabsf(lens->MinAperture - wanted->MinAperture) > 0.05f || !lens->Mounts ||
            !g_strv_contains((const char *const *)lens->Mounts, camera->Mount))
            continue;
        is_ambiguous |= only && !g_str_equal(only->Model, lens->Model);
        only = lens;
    }
    lf_lens_destroy(wanted);
    return only && !is_ambiguous && !g_str_has_prefix(camera->Maker, only->Maker) ? only : NULL;
}

/* Returns the corrections that the lens has data for in `done`. */
static lfModifier *modifier_for(const lfLens *lens, const params *p, float crop, int width,
                                int height, int *done)
{
    const int wanted = LF_MODIFY_GEOMETRY | LF_MODIFY_SCALE |
                       (p->modify_flags & FIX_TCA ? LF_MODIFY_TCA : 0) |
                       (p->modify_flags & FIX_VIGNETTING ? LF_MODIFY_VIGNETTING : 0) |
                       (p->modify_flags & FIX_DISTORTION ? LF_MODIFY_DISTORTION : 0);
    lfModifier *modifier = lf_modifier_new(lens, crop, width, height);
    *done = lf_modifier_initialize(modifier, lens, LF_PF_F32, p->focal, p->aperture, p->distance,
                                   p->scale, (lfLensType)p->target_geom, wanted, p->inverse);
    return modifier;
}

void lensfun_find_defaults(const mt_photo *photo, params *p)
{
    /* Exiv2 lists every lens that shares the stored number, or adds a remark. */
    g_auto(GStrv) names = g_regex_split_simple(" or | \\(", photo->lens.name, 0, 0);
    g_strlcpy(p->lens, names && names[0] ? names[0] : "", sizeof p->lens);
    g_strlcpy(p->camera, photo->lens.camera, sizeof p->camera);
    if (!*p->camera)
        return;
    g_autoptr(lfDatabase) database = borrow_database();
    const lfCamera *camera = find_camera(database, photo->lens.camera_make, p->camera);
    if (!camera)
        return;
    p->crop = camera->CropFactor;
    const lfLens *only = g_str_has_prefix(p->lens, MT_UNNAMED_LENS)
                             ? find_only_lens(database, camera, p->lens)
                             : NULL;
    if (only)
        g_strlcpy(p->lens, only->Model, sizeof p->lens);
    const lfLens *lens = *p->lens ? find_lens(database, camera, p->lens) : NULL;
    const gboolean is_fixed = g_ascii_islower(camera->Mount[0]);
    if (!lens && is_fixed && (lens = find_lens(database, camera, "")))
        g_strlcpy(p->lens, lens->Model, sizeof p->lens);
    if (!lens)
        return;
    p->target_geom = (int)lens->Type;
    int done;
    lfModifier *modifier =
        modifier_for(lens, p, p->crop, photo->usable.width, photo->usable.height, &done);
    p->scale = lf_modifier_get_auto_scale(modifier, p->inverse);
    lf_modifier_destroy(modifier);
}

static void locate(const void *state, mt_point place, mt_point sources[3])
{
    float found[3][2];
    lf_modifier_apply_subpixel_geometry_distortion((lfModifier *)state, (float)place.x,
                                                   (float)place.y, 1, 1, found[0]);
    for (int c = 0; c < 3; c++)
        sources[c] = (mt_point){found[c][0], found[c][1]};
}

static double gain(const void *state, mt_point place)
{
    float pixel[] = {1, 1, 1};
    lf_modifier_apply_color_modification((lfModifier *)state, pixel, (float)place.x, (float)place.y,
                                         1, 1, LF_CR_3(RED, GREEN, BLUE), sizeof pixel);
    return pixel[0];
}

static lfLens *with_own_tca(const lfLens *lens, const params *p)
{
    lfLens *copy = lf_lens_new();
    lf_lens_copy(copy, lens);
    while (copy->CalibTCA && copy->CalibTCA[0])
        lf_lens_remove_calib_tca(copy, 0);
    lf_lens_add_calib_tca(copy, &(lfLensCalibTCA){LF_TCA_MODEL_LINEAR, 0, {p->tca_r, p->tca_b}});
    return copy;
}

static void warn_of_unknown(const mt_piece *piece, const char *field, const char *name)
{
    g_autofree char *which =
        *name ? g_strdup_printf(" '%s'", name) : g_strdup(", which the file does not name");
    mt_piece_log(piece, MT_LOG_WARNING,
                 "Lensfun does not know the %s%s, so it corrects nothing; set lens.%s", field,
                 which, field);
}

lens_model lensfun_model(mt_piece *piece, const params *p)
{
    g_autoptr(lfDatabase) database = *p->camera ? borrow_database() : NULL;
    const lfCamera *camera = find_camera(database, NULL, p->camera);
    const lfLens *lens = camera && *p->lens ? find_lens(database, camera, p->lens) : NULL;
    if (!lens) {
        warn_of_unknown(piece, camera ? "lens" : "camera", camera ? p->lens : p->camera);
        return (lens_model){0};
    }
    int done;
    lfLens *own = p->tca_override ? with_own_tca(lens, p) : NULL;
    lfModifier *modifier = modifier_for(own ? own : lens, p, camera->CropFactor, piece->in.width,
                                        piece->in.height, &done);
    g_clear_pointer(&own, lf_lens_destroy);
    return (lens_model){mt_piece_own(piece, modifier, (GDestroyNotify)lf_modifier_destroy),
                        done & ~LF_MODIFY_VIGNETTING ? locate : NULL,
                        done & LF_MODIFY_VIGNETTING ? gain : NULL, p->inverse,
                        (done & LF_MODIFY_TCA) != 0};
}
