#include "shoot/filter.h"

#include <string.h>

void filter_clear(Filter *filter)
{
    g_strfreev(filter->words);
    *filter = (Filter){0};
}

gboolean filter_is_set(const Filter *f)
{
    return f->stars || f->edits || f->labels || f->camera || f->lens || f->first_day ||
           f->last_day || f->words;
}

static gboolean has_stars(StarsFilter stars, int rating)
{
    return stars == STARS_REJECTED  ? rating == MT_REJECTED
           : stars == STARS_UNRATED ? rating == 0
                                    : rating >= (int)stars - STARS_KEPT;
}

static gboolean has_words(char *const *words, const char *text)
{
    for (; words && *words; words++)
        if (!text || !strstr(text, *words))
            return FALSE;
    return TRUE;
}

gboolean filter_passes(const Filter *f, const Entry *entry)
{
    const Facts *facts = &entry->facts;
    return has_stars(f->stars, facts->rating) &&
           (f->edits == EDITS_ANY || facts->is_edited == (f->edits == EDITS_SOME)) &&
           (!f->labels || (f->labels & facts->labels)) &&
           (!f->camera || f->camera == facts->camera) && (!f->lens || f->lens == facts->lens) &&
           facts->day >= f->first_day &&
           (!f->last_day || (facts->day && facts->day <= f->last_day)) &&
           has_words(f->words, facts->words);
}

void filter_set_words(Filter *filter, const char *text)
{
    g_autofree char *folded = g_strstrip(facts_fold(text));
    g_strfreev(filter->words);
    filter->words = *folded ? g_strsplit(folded, " ", 0) : NULL;
}

int filter_parse_day(const char *text, gboolean wants_last)
{
    g_autoptr(GRegex) form = g_regex_new(
        "^\\s*(\\d{4})(?:[-/.:](\\d\\d?)(?:[-/.:](\\d\\d?))?)?[-/.:]?\\s*$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, text, 0, &match))
        return 0;
    int day = 0;
    for (int part = 1; part <= 3; part++) {
        g_autofree char *digits = g_match_info_fetch(match, part);
        day = 100 * day + (digits && *digits ? (int)g_ascii_strtoll(digits, NULL, 10)
                           : wants_last      ? 99
                                             : 0);
    }
    return day;
}

int sorting_compare(const void *a, const void *b, void *data)
{
    const Sorting *sorting = data;
    const Entry *first = *(const Entry *const *)a, *second = *(const Entry *const *)b;
    const Facts *f = &first->facts, *s = &second->facts;
    int order = sorting->key == SORT_BY_TIME    ? (f->time > s->time) - (f->time < s->time)
                : sorting->key == SORT_BY_STARS ? s->rating - f->rating
                                                : 0;
    order = order ? order : strcmp(first->order, second->order);
    order = order ? order : strcmp(first->path, second->path);
    order = sorting->is_reversed ? -order : order;
    return order ? order : first->version - second->version;
}
