/* Quick sliders, which stand for a module's fields and for its switch. */
#include <string.h>

#include "edit/edit.h"
#include "edit/params.h"
#include "metol/measuring.h"

double mt_edit_get_quick(const mt_edit *edit, const char *module, const mt_quick_slider *slider)
{
    g_autofree void *params =
        mt_edit_is_enabled(edit, module) ? mt_edit_get_params(edit, module, NULL) : NULL;
    if (!params)
        return 0;
    if (slider->get)
        return slider->get(params);
    const mt_param *param = mt_module_field(mt_edit_module_at(edit, module, NULL), slider->field);
    return slider->factor * mt_param_get(param, params, 0);
}

static void put(const mt_module_info *info, void *params, const mt_quick_slider *slider,
                double value)
{
    if (slider->set)
        slider->set(params, value);
    else
        mt_param_put(mt_module_field(info, slider->field), params, 0, value / slider->factor);
}

/* The module's other quick sliders read 0 while it is off, and must not jump as it comes on. */
static gboolean wake(const mt_edit *edit, const char *module, void *params,
                     const mt_quick_slider *slider, GError **error)
{
    const mt_module_info *info = mt_edit_module_at(edit, module, NULL);
    g_autofree void *defaults = mt_edit_get_defaults(edit, module, error);
    if (!defaults)
        return FALSE;
    const gboolean is_untouched = memcmp(params, defaults, info->params_size) == 0;
    for (const mt_quick_slider *other = info->quick_sliders; other->label; other++)
        put(info, params, other, 0);
    return !is_untouched || mt_params_set_values(info, params, slider->start, error);
}

gboolean mt_edit_set_quick(mt_edit *edit, const char *module, const mt_quick_slider *slider,
                           double value, GError **error)
{
    const gboolean is_on = mt_edit_is_enabled(edit, module);
    if (value == 0 && (slider->is_strength || !is_on))
        return !is_on || mt_edit_enable(edit, module, FALSE, error);
    g_autofree void *params = mt_edit_get_params(edit, module, error);
    if (!params || (!is_on && !wake(edit, module, params, slider, error)))
        return FALSE;
    put(mt_edit_module_at(edit, module, NULL), params, slider, value);
    return mt_edit_set_params(edit, module, params, error);
}
