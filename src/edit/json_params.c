#include "edit/json_params.h"

#include <string.h>

#include "edit/params.h"
#include "metol/error.h"

json_t *mt_json_float(float value)
{
    if (!isfinite(value))
        return json_string(isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g", "%.9g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    double number = NAN;
    for (gsize i = 0; i < G_N_ELEMENTS(formats) && (float)number != value; i++)
        number = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], value), NULL);
    return json_real(number);
}

static json_t *value_to_json(const mt_param *param, double value)
{
    if (param->type == MT_PARAM_FLOAT)
        return mt_json_float((float)value);
    if ((param->flags & MT_PARAM_SWITCH) && (value == 0 || value == 1))
        return json_boolean(value != 0);
    const mt_choice *choice = mt_param_choice(param, (int)value);
    return choice ? json_string(choice->name) : json_integer((json_int_t)value);
}

static json_t *field_to_json(const mt_param *param, const void *block)
{
    if (param->type == MT_PARAM_TEXT) {
        const char *text = (const char *)block + param->offset;
        return json_stringn(text, strnlen(text, param->size - 1));
    }
    if (mt_param_count(param) == 1)
        return value_to_json(param, mt_param_get(param, block, 0));
    json_t *array = json_array();
    for (int i = 0; i < mt_param_count(param); i++)
        json_array_append_new(array, value_to_json(param, mt_param_get(param, block, i)));
    return array;
}

json_t *mt_params_to_json(const mt_module_info *module, const void *block)
{
    g_autoptr(json_t) object = json_object();
    for (const mt_param *param = module->params; param->name; param++)
        if (json_object_set_new(object, param->name, field_to_json(param, block)) != 0)
            return NULL;
    return g_steal_pointer(&object);
}

static gboolean value_from_json(const mt_param *param, const json_t *json, void *block, int index)
{
    const char *word = json_string_value(json);
    double value = json_is_boolean(json) ? json_is_true(json) : json_number_value(json);
    if (word)
        value = mt_param_parse(param, word);
    else if (!json_is_number(json) && !json_is_boolean(json))
        return FALSE;
    const gboolean is_short = param->type == MT_PARAM_UINT16;
    const gboolean fits =
        param->type == MT_PARAM_FLOAT
            ? (word && !isnan(value)) || g_strcmp0(word, "nan") == 0 || fabs(value) < 0x1.ffffffp127
            : value == floor(value) && value >= (is_short ? 0 : G_MININT) &&
                  value <= (is_short ? G_MAXUINT16 : G_MAXINT);
    if (fits)
        mt_param_put(param, block, index, fabs(value) < 0x1p128 ? value : value * INFINITY);
    return fits;
}

static gboolean field_from_json(const mt_param *param, const json_t *json, void *block)
{
    if (param->type == MT_PARAM_TEXT) {
        const gboolean fits = json_is_string(json) && json_string_length(json) < param->size;
        if (fits)
            strncpy((char *)block + param->offset, json_string_value(json), param->size);
        return fits;
    }
    if (!json_is_array(json))
        return value_from_json(param, json, block, 0);
    gboolean fits = json_array_size(json) <= (gsize)mt_param_count(param);
    for (gsize i = 0; fits && i < json_array_size(json); i++)
        fits = value_from_json(param, json_array_get(json, i), block, (int)i);
    return fits;
}

gboolean mt_params_from_json(const mt_module_info *module, json_t *object, void *block,
                             GError **error)
{
    if (!json_is_object(object))
        return mt_fail(error, MT_ERROR_INPUT, "the fields of %s are not an object", module->name);
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value)
    {
        const mt_param *param = module->params;
        while (param->name && !g_str_equal(param->name, name))
            param++;
        if (!param->name)
            return mt_fail(error, MT_ERROR_INPUT, "%s has no field '%.60s'", module->name, name);
        if (!field_from_json(param, value, block)) {
            g_autofree char *values = mt_param_describe_values(param);
            return mt_fail(error, MT_ERROR_INPUT, "%s.%s takes %s%s", module->name, name,
                           mt_param_count(param) > 1 ? "an array of " : "", values);
        }
    }
    return TRUE;
}
