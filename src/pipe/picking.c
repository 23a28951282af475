/* Running a module's picker. */
#include "pipe/picking.h"

#include <string.h>

#include "edit/roles.h"
#include "metol/error.h"
#include "pipe/trace.h"

#define OF_LINES (MT_PICKER_OF_UPRIGHTS | MT_PICKER_OF_LEVELS)
#define BLEND_PREFIX "blend."
#define GREY_PICKER "grey"
#define MOST_SLANT 0.577 /* tan 30°, for a line that was found and not drawn */

const mt_picker *mt_module_picker(const mt_module_info *module, const char *name)
{
    for (const mt_picker *picker = module->pickers; picker && picker->name; picker++)
        if (!name || g_str_equal(picker->name, name))
            return picker;
    return NULL;
}

gboolean mt_edit_take_measured(mt_edit *edit, const char *module, void *params, GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    g_autofree void *before = info ? mt_edit_get_params(edit, module, error) : NULL;
    if (!before)
        return FALSE;
    for (const mt_param *param = info->params; param->name; param++)
        for (int i = 0; param->type == MT_PARAM_FLOAT && i < mt_param_count(param); i++) {
            const double value = mt_param_get(param, params, i),
                         old = mt_param_get(param, before, i);
            if (value == old || (isnan(value) && isnan(old)))
                continue;
            if (!isfinite(value))
                return mt_fail(error, MT_ERROR_USAGE, "that place gives no value for '%s'",
                               param->label ? param->label : param->name);
            if (param->range.min < param->range.max)
                mt_param_put(param, params, i, CLAMP(value, param->range.min, param->range.max));
        }
    return mt_edit_switch_on(edit, module, error) &&
           mt_edit_set_params(edit, module, params, error) &&
           mt_edit_trim_corners(edit, module, error);
}

/* ---- Lines ---- */

/* Whether the module's rows are columns in the finished picture. */
static gboolean is_turned(const mt_node *node)
{
    const mt_pipe *pipe = node->pipe;
    mt_point ends[] = {{0.4 * pipe->width, pipe->height / 2.0},
                       {0.6 * pipe->width, pipe->height / 2.0}};
    mt_pipe_trace_to(pipe, node->stage, ends, 2);
    return fabs(ends[1].y - ends[0].y) > fabs(ends[1].x - ends[0].x);
}

/* Both give pairs of mt_point, in the pixels of the module's full-size input. */
static GArray *found_lines(const mt_sampler *sampler)
{
    const double scale = mt_pipe_signal(sampler->part, mt_pipe_end(sampler->part))->scale;
    GArray *lines = mt_tap_find_lines(&sampler->tap);
    mt_point *ends = (mt_point *)lines->data;
    for (guint i = 0; i < 2 * lines->len; i++)
        ends[i] = (mt_point){ends[i].x / scale, ends[i].y / scale};
    return lines;
}

static GArray *drawn_lines(const mt_sampler *sampler, const mt_pick *pick)
{
    const mt_piece *piece = &sampler->node->piece;
    const mt_signal *sensor = &sampler->whole->source;
    GArray *lines = g_array_new(FALSE, FALSE, sizeof *pick->lines);
    mt_point *ends = (mt_point *)g_array_append_vals(lines, pick->lines, pick->line_count)->data;
    for (guint i = 0; i < 2 * lines->len; i++) {
        const mt_point at = mt_piece_project(
            piece, (mt_point){ends[i].x * sensor->width, ends[i].y * sensor->height});
        ends[i] = (mt_point){at.x / piece->in.scale, at.y / piece->in.scale};
    }
    return lines;
}

static GArray *lines_for(const mt_sampler *sampler, const mt_pick *pick, mt_picker_flags flags)
{
    const gboolean turned = is_turned(sampler->node);
    const double most_slant = pick->lines ? 1 : MOST_SLANT;
    GArray *lines = pick->lines ? drawn_lines(sampler, pick) : found_lines(sampler);
    for (guint i = lines->len; i-- > 0;) {
        const mt_point *ends = &g_array_index(lines, mt_point, (gsize)2 * i);
        const double across = fabs(ends[1].x - ends[0].x), down = fabs(ends[1].y - ends[0].y);
        const gboolean is_upright = (down > across) != turned;
        if (!(flags & (is_upright ? MT_PICKER_OF_UPRIGHTS : MT_PICKER_OF_LEVELS)) ||
            !(MIN(across, down) < most_slant * MAX(across, down)))
            g_array_remove_index(lines, i);
    }
    return lines;
}

static gboolean pick_by_lines(const mt_sampler *sampler, const mt_picker *picker,
                              const mt_pick *pick, void *params, GError **error)
{
    const mt_signal *in = &sampler->node->piece.in;
    g_autoptr(GArray) lines = lines_for(sampler, pick, picker->flags);
    if (lines->len == 0)
        return mt_fail(error, MT_ERROR_USAGE, "the picture has no straight lines to go by");
    picker->apply(params, &(mt_reading){.photo = sampler->whole->photo,
                                        .variant = picker->variant,
                                        .lines = (const mt_point(*)[2])lines->data,
                                        .line_count = (int)lines->len,
                                        .size = {in->full_width, in->full_height}});
    return TRUE;
}

/* ---- Pixels ---- */

static gboolean pick_by_pixels(const mt_sampler *sampler, const mt_picker *picker,
                               const mt_pick *pick, void *params, GError **error)
{
    g_autoptr(GArray) pixels =
        mt_sampler_gather(sampler, pick->area, (picker->flags & MT_PICKER_SMOOTHS) != 0, error);
    if (!pixels)
        return FALSE;
    mt_reading reading =
        mt_sampler_read(sampler, pixels, mt_node_module(sampler->node)->iop->input == MT_INPUT_LAB);
    reading.variant = picker->variant;
    reading.curve = pick->curve;
    picker->apply(params, &reading);
    return TRUE;
}

/* The white balance under which the area's mean is grey. A raw is read as the sensor has it, where
 * clipping shows, and a finished picture once its profile has made it linear. */
static gboolean pick_grey(mt_sampler *sampler, mt_edit *edit, mt_edges area, GError **error)
{
    const gboolean is_picture = edit->photo->is_picture;
    const mt_iop *iop =
        mt_module_for_role(edit->context, is_picture ? MT_ROLE_ADAPTATION : MT_ROLE_GAINS, error);
    g_autoptr(GArray) pixels =
        iop && mt_sampler_tap(sampler, edit, iop->info.name, MT_VIEW_INPUT, error)
            ? mt_sampler_gather(sampler, area, FALSE, error)
            : NULL;
    if (!pixels)
        return FALSE;
    const mt_reading reading = mt_sampler_read(sampler, pixels, FALSE);
    if (!(mt_least(reading.mean) > 1e-4 && (is_picture || mt_greatest(reading.mean) < 0.99)))
        return mt_fail(error, MT_ERROR_USAGE,
                       "that place is too dark or too bright to have a colour");
    mt_vector response = {{reading.mean.r, reading.mean.g, reading.mean.b}};
    if (is_picture)
        response = mt_matrix_apply(mt_matrix_inverse(mt_space_to_xyz(MT_PROFILE_LIN_REC709)),
                                   mt_matrix_apply(reading.to_xyz, response));
    return mt_edit_set_light(edit, mt_photo_light_of(edit->photo, response.v), error);
}

/* ---- The choice ---- */

static gboolean refuse_name(const mt_module_info *info, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const mt_picker *picker = info->pickers; picker && picker->name; picker++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "; it has ", picker->name);
    return name ? mt_fail(error, MT_ERROR_USAGE, "%s has no picker '%s'%s", info->name, name,
                          names->str)
                : mt_fail(error, MT_ERROR_USAGE, "%s has no automatic setting", info->name);
}

static gboolean is_span(double first, double last)
{
    return 0 <= first && first <= last && last <= 1;
}

gboolean mt_sampler_pick(mt_sampler *sampler, mt_edit *edit, const char *module,
                         const mt_pick *given, GError **error)
{
    mt_pick pick = *given;
    mt_edges *area = &pick.area;
    if (!is_span(area->left, area->right) || !is_span(area->top, area->bottom))
        return mt_fail(error, MT_ERROR_USAGE,
                       "an area is its left, top, right and bottom edge, each from 0 to 1");
    if (area->right == 0 && area->bottom == 0)
        area->right = area->bottom = 1;
    const mt_module_info *info = mt_edit_module_at(edit, module, error);
    if (!info)
        return FALSE;
    if (pick.picker && g_str_has_prefix(pick.picker, BLEND_PREFIX))
        return mt_sampler_pick_range(sampler, edit, module, pick.picker + strlen(BLEND_PREFIX),
                                     *area, error);
    const mt_picker *picker = mt_module_picker(info, pick.picker);
    if (!picker && (info->roles.gains || info->roles.adaptation) &&
        (!pick.picker || g_str_equal(pick.picker, GREY_PICKER)))
        return pick_grey(sampler, edit, *area, error);
    if (!picker)
        return refuse_name(info, pick.picker, error);

    const mt_view_kind kind = picker->flags & MT_PICKER_OF_GUIDE ? MT_VIEW_GUIDE : MT_VIEW_INPUT;
    g_autofree void *params = mt_edit_get_params(edit, module, error);
    return params && mt_sampler_tap(sampler, edit, module, kind, error) &&
           (picker->flags & OF_LINES ? pick_by_lines : pick_by_pixels)(sampler, picker, &pick,
                                                                       params, error) &&
           mt_edit_take_measured(edit, module, params, error);
}

gboolean mt_edit_pick(mt_edit *edit, const char *module, const mt_pick *pick, GError **error)
{
    g_autoptr(mt_sampler) sampler = mt_sampler_new(edit->context, edit->photo);
    return mt_sampler_pick(sampler, edit, module, pick, error);
}
