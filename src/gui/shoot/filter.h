/* Which of a folder's photos are shown, and in what order. */
#pragma once

#include "shoot/entry.h"

typedef enum {
    STARS_ANY,
    STARS_KEPT, /* not rejected; each further value asks for one more star */
    STARS_UNRATED = STARS_KEPT + 6,
    STARS_REJECTED,
} StarsFilter;

typedef enum {
    EDITS_ANY,
    EDITS_SOME,
    EDITS_NONE,
} EditsFilter;

/* Zero lets every photo pass. */
typedef struct {
    StarsFilter stars;
    EditsFilter edits;
    guint labels;              /* a photo needs one of them */
    const char *camera, *lens; /* interned */
    int first_day, last_day;   /* as YYYYMMDD */
    char **words;              /* folded as in Facts; a photo needs all of them */
} Filter;

void filter_clear(Filter *filter);
gboolean filter_is_set(const Filter *filter);
gboolean filter_passes(const Filter *filter, const Entry *entry);
void filter_set_words(Filter *filter, const char *text);
/* The first or the last day of "2024", "2024-07" or "2024-07-04". 0 for any other text. */
int filter_parse_day(const char *text, gboolean wants_last);

typedef enum {
    SORT_BY_NAME,
    SORT_BY_TIME,
    SORT_BY_STARS, /* the most first */
    SORT_KEYS,
} SortKey;

typedef struct {
    SortKey key;
    gboolean is_reversed;
} Sorting;

/* For arrays of entries, with a Sorting. No two entries are equal. */
int sorting_compare(const void *a, const void *b, void *sorting);
