#include "random_params.h"

#include <string.h>

#include "edit/params.h"

static int random_choice(const mt_choice *choices, GRand *rng)
{
    int chosen = 0, seen = 0;
    for (; choices->name; choices++)
        if (!choices->missing && g_rand_int_range(rng, 0, ++seen) == 0)
            chosen = choices->value;
    return chosen;
}

static double random_number(const mt_param *param, random_reach reach, GRand *rng)
{
    const gboolean has_slider = param->slider.min < param->slider.max;
    mt_range range = reach == WITHIN_SLIDERS && has_slider ? param->slider : param->range;
    if (param->flags & MT_PARAM_COSTLY)
        range.max = (param->slider.min + param->slider.max) / 2;
    if (reach == ANYWHERE && g_rand_boolean(rng))
        return g_rand_boolean(rng) ? range.min : range.max;
    const double value = g_rand_double_range(rng, range.min, range.max);
    return param->type == MT_PARAM_FLOAT ? value : round(value);
}

void randomise_value(const mt_param *param, void *block, int index, random_reach reach, GRand *rng)
{
    if (param->type == MT_PARAM_TEXT || (param->flags & MT_PARAM_NO_EFFECT))
        return;
    if (param->flags & MT_PARAM_SWITCH)
        mt_param_put(param, block, index, g_rand_boolean(rng));
    else if (param->choices)
        mt_param_put(param, block, index, random_choice(param->choices, rng));
    else
        mt_param_put(param, block, index, random_number(param, reach, rng));
}

/* Nodes from left to right. Usual ones lie near the diagonal, and never at both ends: on a curve
 * over hue those are one place, and darktable divides by the distance between them. */
static void randomise_curves(const mt_param *nodes, void *block, random_reach reach, GRand *rng)
{
    const mt_param *counts = nodes + 1;
    const double spread = reach == ANYWHERE ? 1 : 0.1;
    for (int curve = 0; curve < mt_param_count(counts); curve++) {
        const int count = g_rand_int_range(rng, 2, reach == ANYWHERE ? MT_CURVE_NODES + 1 : 6);
        mt_param_put(counts, block, curve, count);
        double last = 1;
        for (int k = 0; k < count; k++) {
            const double x = (k + g_rand_double_range(rng, -0.2, 0.2)) / (count - 1);
            const double y = x + g_rand_double_range(rng, -spread, spread);
            last = k == 0 && x <= 0 && reach == WITHIN_SLIDERS ? 0.97 : last;
            mt_param_put(nodes, block, 2 * (curve * MT_CURVE_NODES + k), CLAMP(x, 0, last));
            mt_param_put(nodes, block, 2 * (curve * MT_CURVE_NODES + k) + 1, CLAMP(y, 0, 1));
        }
    }
}

/* By a tenth of the range, up to a hundred times the range. */
static void move_past_range(const mt_param *param, void *block, GRand *rng)
{
    const double by = (param->range.max - param->range.min) * pow(10, g_rand_int_range(rng, -1, 3));
    mt_param_put(param, block, g_rand_int_range(rng, 0, mt_param_count(param)),
                 g_rand_boolean(rng) ? param->range.min - by : param->range.max + by);
}

void randomise_params(const mt_module_info *module, void *block, random_reach reach, GRand *rng)
{
    /* Methods are worth more than numbers, so choices always change. */
    for (const mt_param *param = module->params; param->name; param++)
        if (param->flags & MT_PARAM_CURVES)
            randomise_curves(param++, block, reach, rng);
        else if (param->choices || g_rand_boolean(rng))
            for (int i = 0; i < mt_param_count(param); i++)
                randomise_value(param, block, i, reach, rng);
    for (const mt_param *param = module->params; param->name && reach == ANYWHERE; param++)
        if (mt_param_is_open(module, param) && g_rand_int_range(rng, 0, 6) == 0)
            move_past_range(param, block, rng);
}

char *describe_changes(const mt_module_info *module, const void *before, const void *after)
{
    GString *text = g_string_new(NULL);
    for (const mt_param *param = module->params; param->name; param++) {
        if (memcmp((const char *)before + param->offset, (const char *)after + param->offset,
                   param->size) == 0)
            continue;
        g_string_append_printf(text, " --set %s.%s=", module->name, param->name);
        for (int i = 0; i < mt_param_count(param); i++) {
            const double value = mt_param_get(param, after, i);
            const mt_choice *choice = param->choices ? mt_param_choice(param, (int)value) : NULL;
            if (choice)
                g_string_append_printf(text, "%s%s", i ? "," : "", choice->name);
            else
                g_string_append_printf(text, "%s%.9g", i ? "," : "", value);
        }
    }
    return g_string_free(text, FALSE);
}
