#include "edit/params.h"

#include <string.h>

#include "metol/error.h"

int mt_param_count(const mt_param *param)
{
    if (param->type == MT_PARAM_TEXT)
        return 1;
    return (int)param->size / (param->type == MT_PARAM_UINT16 ? 2 : 4);
}

const mt_param *mt_module_field(const mt_module_info *module, const char *name)
{
    const mt_param *param = module->params;
    while (param->name && !g_str_equal(param->name, name))
        param++;
    return param->name ? param : NULL;
}

static gsize offset_of(const mt_param *param, int index)
{
    return param->offset +
           index * (param->stride ? param->stride : param->size / mt_param_count(param));
}

double mt_param_get(const mt_param *param, const void *block, int index)
{
    const void *field = (const char *)block + offset_of(param, index);
    if (param->type == MT_PARAM_FLOAT)
        return *(const float *)field;
    if (param->type == MT_PARAM_UINT16)
        return *(const guint16 *)field;
    return *(const int *)field;
}

void mt_param_put(const mt_param *param, void *block, int index, double value)
{
    void *field = (char *)block + offset_of(param, index);
    if (param->type == MT_PARAM_FLOAT)
        *(float *)field = (float)value;
    else if (param->type == MT_PARAM_UINT16)
        *(guint16 *)field = (guint16)value;
    else
        *(int *)field = (int)value;
}

const mt_choice *mt_param_choice(const mt_param *param, int value)
{
    for (const mt_choice *choice = param->choices; choice && choice->name; choice++)
        if (choice->value == value)
            return choice;
    return NULL;
}

static double initial_value(const mt_param *param, int index)
{
    return index < (int)G_N_ELEMENTS(param->initial) ? param->initial[index] : 0;
}

void *mt_params_new(const mt_module_info *module)
{
    void *block = g_malloc0(module->params_size);
    for (const mt_param *param = module->params; param->name; param++)
        for (int i = 0; i < mt_param_count(param) && param->type != MT_PARAM_TEXT; i++)
            mt_param_put(param, block, i, initial_value(param, i));
    return block;
}

/* ---- In words ---- */

static void append_value(GString *text, const mt_param *param, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (param->flags & MT_PARAM_SWITCH)
        g_string_append(text, value != 0 ? "on" : "off");
    else if (param->choices && mt_param_choice(param, (int)value))
        g_string_append(text, mt_param_choice(param, (int)value)->name);
    else
        g_string_append(text,
                        g_ascii_formatd(digits, sizeof digits,
                                        param->type == MT_PARAM_FLOAT ? "%.7g" : "%.10g", value));
}

char *mt_param_describe_values(const mt_param *param)
{
    if (param->type == MT_PARAM_TEXT)
        return g_strdup_printf("text of up to %zu bytes", param->size - 1);
    if (param->flags & MT_PARAM_SWITCH)
        return g_strdup("on, off");
    GString *text = g_string_new(NULL);
    for (const mt_choice *choice = param->choices; choice && choice->name; choice++)
        if (!choice->missing)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", choice->name);
    if (!param->choices) {
        append_value(text, param, param->range.min);
        g_string_append(text, " .. ");
        append_value(text, param, param->range.max);
    }
    if (param->unit)
        g_string_append_printf(text, " %s", param->unit);
    return g_string_free(text, FALSE);
}

char *mt_param_describe_default(const mt_param *param)
{
    /* An array that is too long for the table's defaults gets its own from init_params(). */
    if (mt_param_count(param) > (int)G_N_ELEMENTS(param->initial))
        return g_strdup("");
    GString *text = g_string_new(NULL);
    for (int i = 0; i < mt_param_count(param) && param->type != MT_PARAM_TEXT; i++) {
        g_string_append(text, i ? "," : "");
        append_value(text, param, initial_value(param, i));
    }
    return g_string_free(text, FALSE);
}

static gboolean refuse(const mt_module_info *module, const mt_param *param, mt_error code,
                       const char *value, GError **error)
{
    g_autofree char *values = mt_param_describe_values(param);
    return mt_fail(error, code, "%s.%s takes %s, not '%s'", module->name, param->name, values,
                   value);
}

/* ---- Checking ---- */

static gboolean accepts(const mt_param *param, double value)
{
    if (param->type == MT_PARAM_FLOAT) /* as floats, so that a stored limit is within itself */
        return (float)value >= (float)param->range.min && (float)value <= (float)param->range.max;
    if (!(fabs(value) <= G_MAXINT) || value != floor(value))
        return FALSE;
    if (param->flags & MT_PARAM_SWITCH)
        return value == 0 || value == 1;
    if (param->choices)
        return mt_param_choice(param, (int)value) != NULL;
    return value >= param->range.min && value <= param->range.max;
}

gboolean mt_param_is_open(const mt_module_info *module, const mt_param *param)
{
    return (module->traits & MT_TRAIT_OPEN_RANGES) && param->type == MT_PARAM_FLOAT &&
           !(param->flags & (MT_PARAM_CURVES | MT_PARAM_BOUNDED));
}

gboolean mt_param_check(const mt_module_info *module, const mt_param *param, const void *block,
                        GError **error)
{
    if (param->type == MT_PARAM_TEXT && !(param->flags & MT_PARAM_NO_EFFECT))
        return memchr((const char *)block + param->offset, '\0', param->size) ||
               mt_fail(error, MT_ERROR_INPUT, "%s.%s has no end", module->name, param->name);
    if (param->flags & (MT_PARAM_UNCHECKED | MT_PARAM_NO_EFFECT | MT_PARAM_SWITCH))
        return TRUE;
    for (int i = 0; i < mt_param_count(param); i++) {
        const double value = mt_param_get(param, block, i);
        const mt_choice *choice = param->choices ? mt_param_choice(param, (int)value) : NULL;
        if (choice && choice->missing)
            return mt_fail(error, MT_ERROR_UNSUPPORTED, "Metol lacks %s.%s=%s", module->name,
                           param->name, choice->name);
        if (mt_param_is_open(module, param) ? !isfinite(value) : !accepts(param, value)) {
            g_autoptr(GString) text = g_string_new(NULL);
            append_value(text, param, value);
            return refuse(module, param, param->choices ? MT_ERROR_UNSUPPORTED : MT_ERROR_INPUT,
                          text->str, error);
        }
    }
    return TRUE;
}

/* ---- From text ---- */

double mt_param_parse(const mt_param *param, const char *text)
{
    static const mt_choice switch_words[] = {{"off", 0}, {"on", 1},  {"false", 0}, {"true", 1},
                                             {"no", 0},  {"yes", 1}, {0}};
    const mt_choice *words = param->flags & MT_PARAM_SWITCH ? switch_words : param->choices;
    for (; words && words->name; words++)
        if (g_ascii_strcasecmp(words->name, text) == 0)
            return words->value;
    char *end;
    const double value = g_ascii_strtod(text, &end);
    return end != text && !*end ? value : NAN;
}

static gboolean set_numbers(const mt_module_info *module, const mt_param *param, void *block,
                            int first, int count, const char *text, GError **error)
{
    g_auto(GStrv) words = g_strsplit(text, ",", count);
    if (!words[0])
        return refuse(module, param, MT_ERROR_USAGE, text, error);
    for (int i = 0; words[i]; i++) {
        const double value = mt_param_parse(param, g_strstrip(words[i]));
        if (!accepts(param, value))
            return refuse(module, param, MT_ERROR_USAGE, words[i], error);
        mt_param_put(param, block, first + i, value);
    }
    return TRUE;
}

static gboolean set_text(const mt_module_info *module, const mt_param *param, void *block,
                         const char *text, GError **error)
{
    if (strlen(text) >= param->size)
        return refuse(module, param, MT_ERROR_USAGE, text, error);
    strncpy((char *)block + param->offset, text, param->size);
    return TRUE;
}

/* The index in "[index]", or -1. */
static int parse_subscript(const char *text)
{
    char *end;
    if (text[0] != '[' || !g_ascii_isdigit(text[1]))
        return -1;
    const guint64 index = g_ascii_strtoull(text + 1, &end, 10);
    return g_str_equal(end, "]") && index <= G_MAXINT ? (int)index : -1;
}

/* The elements that "name" or "name[index]" stands for. */
typedef struct {
    const mt_param *param; /* NULL after an error */
    int first, count;
} elements;

static elements find_elements(const mt_module_info *module, const char *field, GError **error)
{
    for (const mt_param *param = module->params; param->name; param++) {
        if (!g_str_has_prefix(field, param->name))
            continue;
        const char *subscript = field + strlen(param->name);
        if (!*subscript)
            return (elements){.param = param, .count = mt_param_count(param)};
        const int index = parse_subscript(subscript);
        if (index >= 0 && index < mt_param_count(param) && param->type != MT_PARAM_TEXT)
            return (elements){.param = param, .first = index, .count = 1};
    }
    mt_set_error(error, MT_ERROR_USAGE, "%s has no field '%s'", module->name, field);
    return (elements){0};
}

gboolean mt_params_set(const mt_module_info *module, void *block, const char *field,
                       const char *value, GError **error)
{
    const elements e = find_elements(module, field, error);
    if (!e.param)
        return FALSE;
    return e.param->type == MT_PARAM_TEXT
               ? set_text(module, e.param, block, value, error)
               : set_numbers(module, e.param, block, e.first, e.count, value, error);
}

gboolean mt_params_set_values(const mt_module_info *module, void *block,
                              const mt_field_value *values, GError **error)
{
    for (; values && values->field; values++)
        if (!mt_params_set(module, block, values->field, values->value, error))
            return FALSE;
    return TRUE;
}

/* ---- To text ---- */

/* With the fewest digits, from seven up, that give the same value again. */
static void append_exactly(GString *text, const mt_param *param, double value)
{
    const gsize start = text->len;
    append_value(text, param, value);
    if (param->flags & MT_PARAM_SWITCH)
        return;
    static const char *const formats[] = {"%.8g", "%.9g", "%.10g"};
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        const double parsed = mt_param_parse(param, text->str + start);
        if (param->type == MT_PARAM_FLOAT ? (float)parsed == (float)value : parsed == value)
            return;
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_truncate(text, start);
        g_string_append(text, g_ascii_formatd(digits, sizeof digits, formats[i], value));
    }
}

char *mt_params_get(const mt_module_info *module, const void *block, const char *field,
                    GError **error)
{
    const elements e = find_elements(module, field, error);
    if (!e.param)
        return NULL;
    if (e.param->type == MT_PARAM_TEXT)
        return g_strndup((const char *)block + e.param->offset, e.param->size);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < e.count; i++) {
        g_string_append(text, i ? "," : "");
        append_exactly(text, e.param, mt_param_get(e.param, block, e.first + i));
    }
    return g_string_free(text, FALSE);
}

/* ---- Versions ---- */

void *mt_params_lift(const mt_iop *iop, const mt_photo *photo, int version, GBytes *stored,
                     GError **error)
{
    const mt_module_info *module = &iop->info;
    const mt_legacy_step *step = iop->legacy_params;
    while (step && step->version && step->version != version)
        step++;
    const gboolean is_old = step && step->version;
    if (!is_old && version < module->version && iop->retired) {
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "Metol lacks version %d of %s: %s", version,
                     module->name, iop->retired);
        return NULL;
    }
    if (!is_old && version != module->version) {
        const char *cause =
            version > module->version ? ": the edit is from a newer darktable or Metol" : "";
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "Metol lacks version %d of %s (it has %d)%s",
                     version, module->name, module->version, cause);
        return NULL;
    }
    const gsize size = is_old ? step->size : module->params_size;
    if (size && g_bytes_get_size(stored) != size) { /* a step without a size reads nothing */
        mt_set_error(error, MT_ERROR_INPUT, "version %d of %s has %zu bytes of parameters, not %zu",
                     version, module->name, size, g_bytes_get_size(stored));
        return NULL;
    }

    void *block = g_memdup2(g_bytes_get_data(stored, NULL), size);
    for (; step && step->version; step++) {
        g_autofree void *old = block;
        const gsize next_size = step[1].version ? step[1].size : module->params_size;
        block = g_malloc0(next_size);
        if (step->lift)
            step->lift(photo, old, block);
        else if (step->size)
            memcpy(block, old, MIN(step->size, next_size));
    }
    return block;
}
