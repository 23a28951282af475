/* What the lighttable shows of a photo, and sorts and filters by. Any thread may read them. */
#pragma once

#include "base/store.h"

/* The photo's own file takes many times longer to read than its sidecar. */
typedef enum {
    FACTS_UNREAD,
    FACTS_OF_SIDECAR,
    FACTS_WHOLE,
} FactsDepth;

/* All is zero while they are unread. */
typedef struct {
    FactsDepth depth;
    gboolean is_file;
    mt_annotations *notes;
    int rating; /* these three are as in the notes */
    mt_label labels;
    gboolean is_edited;
    char *look;                /* a digest that changes with the picture */
    const char *camera, *lens; /* interned, or NULL */
    char *exposure;            /* as from facts_describe_exposure(), or NULL */
    gint64 time;               /* of the shot or else the file, by the local clock as if UTC */
    int day;                   /* that time's, as YYYYMMDD */
    char *words;               /* folded: its name, texts, keywords and gear */
} Facts;

Facts facts_of(const Store *store, FactsDepth depth);
Facts facts_read(const char *path, int version, FactsDepth depth);
void facts_clear(Facts *facts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Facts, facts_clear)

/* For searching without regard to case. Free with g_free. */
char *facts_fold(const char *text);
/* "50 mm  ·  f/2.8  ·  1/250 s  ·  ISO 100", as far as that is known. Free with g_free. */
char *facts_describe_exposure(const mt_photo_info *info);
