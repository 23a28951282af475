#include "panels/search.h"

#include <metol/tools.h>

typedef enum {
    NO_MATCH,
    IN_PURPOSE, /* or among the module's fields or presets */
    IN_QUICK_SLIDER,
    IN_LABEL,
    STARTS_LABEL,
    IS_LABEL,
} Rank;

/* Metol's words are British, and darktable's users know the American ones. */
static char *in_american(const char *text)
{
    static const char *const spellings[][2] = {{"colour", "color"},  {"grey", "gray"},
                                               {"centre", "center"}, {"lise", "lize"},
                                               {"rise", "rize"},     {"nise", "nize"}};
    g_autofree char *valid = g_utf8_make_valid(text, -1), *lower = g_utf8_strdown(valid, -1);
    GString *words = g_string_new(g_strstrip(lower));
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(words, spellings[i][0], spellings[i][1], 0);
    return g_string_free(words, FALSE);
}

/* A word that is still being typed may have either spelling. */
static gboolean is_among(const char *wanted, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1), *american = in_american(text),
                    *both = g_strjoin(" ", valid, american, NULL);
    return g_str_match_string(wanted, both, TRUE);
}

int search_rank(const char *wanted, const mt_instance *instance)
{
    const mt_module_info *info = instance->info;
    g_autofree char *sought = in_american(wanted),
                    *label = in_american(info ? info->label : instance->module);
    if (g_str_equal(sought, label) || g_str_equal(wanted, instance->module))
        return IS_LABEL;
    if (g_str_has_prefix(label, sought))
        return STARTS_LABEL;

    g_autoptr(GString) words = g_string_new(instance->label);
    g_string_append_printf(words, " %s %s", instance->module, info ? info->label : "");
    if (is_among(wanted, words->str))
        return IN_LABEL;
    if (!info)
        return NO_MATCH;
    for (const mt_quick_slider *slider = info->quick_sliders; slider && slider->label; slider++)
        if (is_among(wanted, slider->label))
            return IN_QUICK_SLIDER;
    g_string_append_printf(words, " %s", info->purpose);
    for (const mt_preset *preset = info->presets; preset && preset->name; preset++)
        g_string_append_printf(words, " %s", preset->name);
    return is_among(wanted, words->str) ? IN_PURPOSE : NO_MATCH;
}
