/* A pipe for an export preset. Sharpening and a watermark are further instances of ordinary
 * modules, which modules.ini names. They belong to one export, so the edit that it embeds lacks
 * them. */
#include <string.h>

#include "edit/order.h"
#include "imageio/encoder.h"
#include "metol/error.h"
#include "pipe/pipe.h"

#define SHARPENING "export sharpening"
#define WATERMARK "export watermark"

static gboolean is_set(const char *text)
{
    return text && *text;
}

static gboolean ends_in(const char *name, const char *extension, const char *other)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, extension) || g_str_has_suffix(lower, other);
}

/* ---- The profile ---- */

static gboolean choose_profile(mt_edit *edit, const mt_export_preset *preset, GError **error)
{
    g_auto(GStrv) own = g_steal_pointer(&edit->overrides);
    const char *profile = is_set(preset->profile) ? preset->profile : NULL;
    const gboolean is_file = profile && (ends_in(profile, ".icc", ".icm") || strchr(profile, '/'));
    gboolean done = (!is_file || mt_edit_override_profile(edit, MT_OUTPUT_FILE, profile, error)) &&
                    (!profile || mt_edit_override_profile(edit, MT_OUTPUT_TYPE,
                                                          is_file ? "file" : profile, error)) &&
                    (!is_set(preset->intent) ||
                     mt_edit_override_profile(edit, MT_OUTPUT_INTENT, preset->intent, error));
    for (char **setting = own; setting && *setting && done; setting += 3)
        done = mt_edit_override(edit, setting[0], setting[1], setting[2], error);
    return done;
}

/* ---- The size ---- */

static double resolution_of(const mt_export_preset *preset)
{
    return preset->options.resolution ? preset->options.resolution : MT_DOTS_PER_INCH;
}

static int pixels_along(const mt_export_preset *preset, double length)
{
    const double inches = preset->unit == MT_UNIT_CENTIMETRES ? length / 2.54 : length;
    return inches > 0 ? (int)CLAMP(round(inches * resolution_of(preset)), 1, G_MAXINT) : 0;
}

/* Plans only the modules that decide the picture's size. */
static gboolean measure(mt_pipe *gauge, const mt_edit *edit, mt_scaling scaling, GError **error)
{
    return mt_pipe_update(gauge, edit, &(mt_view){scaling, .kind = MT_VIEW_GEOMETRY}, error);
}

/* The paper is turned to suit the picture. */
static gboolean fit_to_paper(mt_pipe *gauge, const mt_edit *edit, const mt_export_preset *preset,
                             mt_scaling *scaling, GError **error)
{
    if (!measure(gauge, edit, (mt_scaling){0}, error))
        return FALSE;
    const int across = pixels_along(preset, preset->paper_width);
    const int down = pixels_along(preset, preset->paper_height);
    const gboolean turns = across && down && (across > down) != (gauge->width > gauge->height);
    scaling->max_width = turns ? down : across;
    scaling->max_height = turns ? across : down;
    scaling->upscale = (!across || scaling->max_width > gauge->width) &&
                       (!down || scaling->max_height > gauge->height);
    return TRUE;
}

/* ---- Further instances ---- */

static char *fact(const mt_edit *edit, const char *group, const char *key)
{
    return g_key_file_get_string(edit->context->facts, group, key, NULL);
}

/* The address of a new one, which lies after the module's others, or right after `earlier`. */
static char *new_instance(mt_edit *edit, const char *group, const char *earlier)
{
    g_autofree char *module = fact(edit, group, "module");
    int number = 1;
    while (mt_edit_find(edit, module, number) || mt_order_find(edit->order, module, number) >= 0)
        number++;
    if (earlier && mt_order_place(edit->order, edit->context, earlier, 0))
        mt_order_insert(edit->order, mt_order_find(edit->order, earlier, 0) + 1, module, number);
    return g_strdup_printf("%s:%d", module, number);
}

static gboolean set_field(mt_edit *edit, const char *address, const char *group, const char *key,
                          const char *value, GError **error)
{
    g_autofree char *field = fact(edit, group, key);
    return mt_edit_set(edit, address, field, value, error);
}

/* An unsharp mask of about a pixel of the output. Ink spreads, so paper gets more, at a width that
 * grows with the resolution. The module takes its radius in pixels of the unscaled picture. */
static gboolean add_sharpening(mt_edit *edit, const mt_export_preset *preset, double scale,
                               GError **error)
{
    static const double amounts[] = {
        [MT_SHARPEN_LOW] = 0.4, [MT_SHARPEN_STANDARD] = 0.8, [MT_SHARPEN_HIGH] = 1.3};
    static const double on_screen = 0.6, inches_on_paper = 1.0 / 300, largest = 99;
    const gboolean is_paper = preset->unit != MT_UNIT_PIXELS;
    const double sigma = MAX(is_paper ? inches_on_paper * resolution_of(preset) : 0, on_screen);
    char radius[G_ASCII_DTOSTR_BUF_SIZE], amount[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(radius, sizeof radius, MIN(sigma / scale, largest));
    g_ascii_dtostr(amount, sizeof amount,
                   amounts[MIN(preset->sharpening, MT_SHARPEN_HIGH)] * (is_paper ? 1.25 : 1));
    g_autofree char *scaler = fact(edit, "host", "scale_at");
    g_autofree char *address = new_instance(edit, SHARPENING, scaler);
    return set_field(edit, address, SHARPENING, "radius", radius, error) &&
           set_field(edit, address, SHARPENING, "amount", amount, error);
}

static gboolean add_watermark(mt_edit *edit, const char *mark, GError **error)
{
    const gboolean is_file = ends_in(mark, ".svg", ".png");
    g_autofree char *value = is_file && g_file_test(mark, G_FILE_TEST_IS_REGULAR)
                                 ? g_canonicalize_filename(mark, NULL)
                                 : g_strdup(mark);
    g_autofree char *address = new_instance(edit, WATERMARK, NULL);
    g_auto(GStrv) settings = g_key_file_get_string_list(
        edit->context->facts, WATERMARK, is_file ? "file settings" : "text settings", NULL, NULL);
    gboolean done = set_field(edit, address, WATERMARK, is_file ? "file" : "text", value, error);
    for (char **pair = settings; *pair && done; pair += 2)
        done = mt_edit_set(edit, address, pair[0], pair[1], error);
    return done;
}

/* ---- The whole ---- */

mt_pipe *mt_pipe_new_for_export(mt_context *context, const mt_photo *photo, const mt_edit *edit,
                                const mt_export_preset *preset, GError **error)
{
    g_autoptr(mt_edit) styled = mt_edit_copy(edit, context);
    if ((is_set(preset->style) &&
         !mt_edit_apply_style(styled, preset->style, MT_STYLE_APPEND, error)) ||
        !choose_profile(styled, preset, error))
        return NULL;

    g_autoptr(mt_edit) finished = mt_edit_copy(styled, context);
    g_autoptr(mt_pipe) gauge = mt_pipe_new_following(context, photo);
    mt_scaling scaling = preset->scaling;
    if (preset->unit != MT_UNIT_PIXELS && !fit_to_paper(gauge, styled, preset, &scaling, error))
        return NULL;
    if (preset->sharpening != MT_SHARPEN_NONE &&
        (!measure(gauge, styled, scaling, error) ||
         !add_sharpening(finished, preset, mt_pipe_signal(gauge, mt_pipe_end(gauge))->scale,
                         error)))
        return NULL;
    if (is_set(preset->watermark) && !add_watermark(finished, preset->watermark, error))
        return NULL;

    mt_pipe *pipe = mt_pipe_new(context, photo, finished, &scaling, error);
    if (pipe) {
        mt_edit_free(pipe->edit);
        pipe->edit = g_steal_pointer(&styled);
    }
    return pipe;
}
