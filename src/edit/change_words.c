/* What differs between two edits, in a few words. */
#include <math.h>
#include <string.h>

#include "edit/edit.h"
#include "edit/order.h"
#include "edit/params.h"
#include "metol/measuring.h"

enum {
    MOST_NAMED = 3 /* fields */
};

gboolean mt_context_is_bookkeeping(const mt_context *context, const char *step)
{
    return mt_module_is_listed(context, "host", "bookkeeping", step);
}

static gboolean differs(const mt_param *param, const void *a, const void *b, double tolerance)
{
    if (param->type == MT_PARAM_TEXT)
        return strncmp((const char *)a + param->offset, (const char *)b + param->offset,
                       param->size) != 0;
    for (int i = 0; i < mt_param_count(param); i++) {
        const double first = mt_param_get(param, a, i), second = mt_param_get(param, b, i);
        if (first != second && !(fabs(first - second) <= tolerance) &&
            !(isnan(first) && isnan(second)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_hidden(const mt_module_info *module, const mt_param *param)
{
    for (const mt_control *row = module->layout; !mt_control_is_end(row); row++)
        if (row->kind == MT_CONTROL_HIDDEN && g_strv_contains(row->fields, param->name))
            return TRUE;
    return !param->label || (param > module->params && (param[-1].flags & MT_PARAM_CURVES));
}

/* As its control shows it. */
static void append_value(GString *words, const mt_param *param, const void *block)
{
    const double value = mt_param_get(param, block, 0);
    const mt_choice *choice = param->choices;
    while (choice && choice->name && choice->value != value)
        choice++;
    if (choice && choice->name) {
        g_autofree char *title = mt_choice_describe(choice);
        g_string_append_printf(words, ": %s", title);
    } else if (param->flags & MT_PARAM_SWITCH) {
        g_string_append(words, value != 0 ? ": on" : ": off");
    } else {
        const double shown = value * (param->shown_factor != 0 ? param->shown_factor : 1);
        const char *unit = param->shown_unit ? param->shown_unit : param->unit;
        g_string_append_printf(words, fabs(shown) < 1000 ? " %.3g" : " %.0f", shown);
        if (unit)
            g_string_append_printf(words, g_str_equal(unit, "°") ? "%s" : " %s", unit);
    }
}

/* One field gets its value, and a few their names. NULL if none that a user sees has changed. */
static char *describe_fields(const mt_module_info *module, const void *before, const void *after)
{
    g_autoptr(GString) words = g_string_new(NULL);
    const mt_param *last = NULL;
    int count = 0;
    for (const mt_param *param = module->params; param->name; param++) {
        if (is_hidden(module, param) || !differs(param, before, after, 0))
            continue;
        g_string_append_printf(words, "%s%s", count++ ? ", " : "", param->label);
        last = param;
    }
    if (count == 1 && last->type != MT_PARAM_TEXT && mt_param_count(last) == 1)
        append_value(words, last, after);
    return count == 0           ? NULL
           : count > MOST_NAMED ? g_strdup_printf("%d settings", count)
                                : g_strdup(words->str);
}

/* The quick slider that makes the whole change by itself, with its value; or NULL. */
static char *describe_quick(const mt_edit *before, const mt_edit *after, const char *address,
                            const void *params)
{
    const mt_module_info *info = mt_edit_module_at(after, address, NULL);
    for (const mt_quick_slider *slider = info->quick_sliders; slider && slider->label; slider++) {
        const double value = mt_edit_get_quick(after, address, slider);
        g_autoptr(mt_edit) trial = mt_edit_copy(before, before->context);
        g_autofree void *made = value != mt_edit_get_quick(before, address, slider) &&
                                        mt_edit_set_quick(trial, address, slider, value, NULL)
                                    ? mt_edit_get_params(trial, address, NULL)
                                    : NULL;
        const mt_param *param = info->params;
        while (made && param->name && !differs(param, made, params, 1e-5))
            param++;
        if (!param->name)
            return g_strdup_printf("%s %.3g %s", slider->label, value,
                                   slider->unit ? slider->unit : "");
    }
    return NULL;
}

static gboolean has_values(const mt_module_info *module, const void *params,
                           const mt_field_value *values)
{
    g_autofree void *trial = g_memdup2(params, module->params_size);
    return mt_params_set_values(module, trial, values, NULL) &&
           memcmp(trial, params, module->params_size) == 0;
}

/* The fullest of the built-in presets that the change has brought about; or NULL. */
static char *describe_preset(const mt_module_info *module, const void *before, const void *after)
{
    const char *name = NULL;
    int most = 0;
    for (const mt_preset *preset = module->presets; preset && preset->name; preset++) {
        int count = 0;
        while (preset->values && preset->values[count].field)
            count++;
        if (count > most && has_values(module, after, preset->values) &&
            !has_values(module, before, preset->values)) {
            name = preset->name;
            most = count;
        }
    }
    return g_strdup(name);
}

/* NULL unless the module has changed the white balance. */
static char *describe_light(const mt_module_info *module, const mt_edit *before,
                            const mt_edit *after)
{
    mt_light old, light;
    if (module != mt_edit_get_light_module(after, NULL) || !mt_edit_get_light(before, &old, NULL) ||
        !mt_edit_get_light(after, &light, NULL) || (light.x == old.x && light.y == old.y))
        return NULL;
    return g_strdup_printf("%.0f K, tint %+.1f", light.kelvin, light.tint);
}

static char *describe_params(const mt_edit *before, const mt_edit *after, const char *address)
{
    const mt_module_info *info = mt_edit_module_at(after, address, NULL);
    g_autofree void *old = mt_edit_get_params(before, address, NULL);
    g_autofree void *params = mt_edit_get_params(after, address, NULL);
    if (!old || !params)
        return NULL;
    char *words = describe_light(info, before, after);
    words = words ? words : describe_quick(before, after, address, params);
    words = words ? words : describe_preset(info, old, params);
    return words ? words : describe_fields(info, old, params);
}

static char *describe_instance(const mt_edit *before, const mt_edit *after,
                               const mt_history_item *item)
{
    g_autofree char *address = g_strdup_printf("%s:%d", item->operation, item->instance);
    const mt_history_item *old = mt_edit_find(before, item->operation, item->instance);
    if (!old && item->instance > 0)
        return g_strdup("new instance");
    if (old && item->named_by_user && g_strcmp0(old->name, item->name) != 0)
        return g_strdup_printf("named \"%s\"", item->name);
    if (!mt_edit_is_enabled(after, address))
        return g_strdup("switched off");
    char *words = describe_params(before, after, address);
    mt_blend_params blends[2];
    if (!words && mt_edit_get_blend(before, address, &blends[0], NULL) &&
        mt_edit_get_blend(after, address, &blends[1], NULL))
        words = describe_fields(mt_blend_info(), &blends[0], &blends[1]);
    return words || mt_edit_is_enabled(before, address) ? words : g_strdup("switched on");
}

char *mt_edit_describe_change(const mt_edit *before, const mt_edit *after)
{
    const mt_history_item *changed = NULL;
    int count = 0;
    for (guint i = 0; i < after->items->len; i++) {
        const mt_history_item *item = after->items->pdata[i];
        const mt_history_item *old = mt_edit_find(before, item->operation, item->instance);
        if (old ? !mt_history_item_equal(old, item) : item->enabled) {
            changed = item;
            count++;
        }
    }
    if (count == 0)
        return mt_orders_agree(before->order, after->order) ? NULL : g_strdup("moved");
    return count == 1 ? describe_instance(before, after, changed)
                      : g_strdup_printf("%d modules", count);
}
