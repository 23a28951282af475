#include "listings.h"

#include <metol/tools.h>

#include <stdio.h>

void list_devices(mt_context *context)
{
    g_auto(GStrv) vectors = mt_list_vectors();
    printf("%-10s %u cores, %s vectors\n", "cpu", g_get_num_processors(),
           vectors[g_strv_length(vectors) - 1]);
    g_autoptr(GPtrArray) devices = mt_context_list_devices(context);
    for (guint i = 0; i < devices->len; i++) {
        const mt_device_info *device = devices->pdata[i];
        printf("opencl:%-3u %s (%s, %s), %s, %d MB, %s\n", i, device->name, device->platform,
               device->driver, device->is_gpu ? "GPU" : "not a GPU", (int)(device->memory >> 20),
               device->exact ? "exact" : "inexact");
    }
}

void list_formats(void)
{
    g_autoptr(GPtrArray) formats = mt_list_formats();
    for (guint i = 0; i < formats->len; i++) {
        const mt_format_info *format = formats->pdata[i];
        printf("%-5s %-8s %d", format->extensions[0], format->name, format->bits[0]);
        for (const int *bits = format->bits + 1; *bits; bits++)
            printf(", %d", *bits);
        printf(" bits, up to %d pixels a side\n", format->max_side);
    }
}

gboolean list_modules(mt_context *context, GError **error)
{
    g_auto(GStrv) names = mt_context_list_modules(context);
    for (char **name = names; *name; name++) {
        const mt_module_info *module = mt_context_module(context, *name, error);
        if (!module)
            return FALSE;
        printf("%-18s v%-2d %s\n", module->name, module->version, module->purpose);
    }
    return TRUE;
}

static void describe_field(const mt_param *param)
{
    g_autofree char *values = mt_param_describe_values(param);
    g_autofree char *initial = mt_param_describe_default(param);
    printf("\n  %s", param->name);
    if (mt_param_count(param) > 1)
        printf("[%d]", mt_param_count(param));
    printf(": %s\n      %s", param->flags & MT_PARAM_NO_EFFECT ? "no effect" : param->label,
           values);
    if (*initial)
        printf("; default %s", initial);
}

static void describe_groups(const mt_module_info *module)
{
    const char *separator = "\nGroups: ";
    for (mt_group group = 1; mt_group_name(group); group <<= 1) {
        if (!mt_module_is_in_group(module, group))
            continue;
        printf("%s%s", separator, mt_group_name(group));
        separator = ", ";
    }
    printf("\n");
}

static void describe_pickers(const mt_module_info *module)
{
    for (const mt_picker *picker = module->pickers; picker && picker->name; picker++)
        printf("Picker '%s': %s\n", picker->name, picker->purpose);
}

/* With their values, as --set takes them. */
static void describe_presets(const mt_module_info *module)
{
    for (const mt_preset *preset = module->presets; preset && preset->name; preset++) {
        printf("Preset '%s':", preset->name);
        for (const mt_field_value *v = preset->values; v && v->field; v++)
            printf(" %s=%s", v->field, v->value);
        printf("\n");
    }
}

/* Blending and the kinds of shapes have tables too. */
static const mt_module_info *table_named(const char *name)
{
    for (int kind = 0; kind <= MT_SHAPE_BRUSH; kind++) {
        const mt_module_info *table = kind ? mt_shape_info(kind) : mt_blend_info();
        if (table && g_str_equal(table->name, name))
            return table;
    }
    return NULL;
}

gboolean describe_module(mt_context *context, const char *name, GError **error)
{
    const mt_module_info *table = table_named(name);
    const mt_module_info *module = table ? table : mt_context_module(context, name, error);
    if (!module) {
        if (g_error_matches(*error, MT_ERROR, MT_ERROR_UNSUPPORTED))
            (*error)->code = MT_ERROR_USAGE;
        return FALSE;
    }
    printf("%s (%s), version %d\n%s\n", module->name, module->label, module->version,
           module->purpose);
    for (const mt_param *param = module->params; param->name; param++)
        describe_field(param);
    printf("\n");
    if (!table) {
        describe_groups(module);
        if (module->traits & MT_TRAIT_DEPRECATED)
            printf("Deprecated: the editor lists it only where an edit has it.\n");
        describe_pickers(module);
        describe_presets(module);
    }
    return TRUE;
}
