/* Pictures of photos in the sizes in which they are shown, and in the display's colours. They are
 * read in the background, and only the recently wanted ones are kept. */
#pragma once

#include <cairo.h>

#include "base/hub.h"
#include "shoot/entry.h"

typedef struct Thumbnails Thumbnails;

/* The most urgent first. */
typedef enum {
    THUMBNAIL_LARGE,
    THUMBNAIL_GRID,
    THUMBNAIL_STRIP,
    THUMBNAIL_USES,
} ThumbnailUse;

typedef struct {
    GPtrArray *entries; /* the most urgent first */
    int width, height;  /* of the box that each fills, in device pixels */
    gboolean may_develop;
} ThumbnailWish;

Thumbnails *thumbnails_new(Hub *hub);
void thumbnails_free(Thumbnails *thumbnails);
/* NULL is sRGB. */
void thumbnails_set_display_profile(Thumbnails *thumbnails, GBytes *profile);

/* Takes the place of the use's last wish, or withdraws that if it is NULL. EVENT_THUMBNAIL tells of
 * each picture that comes. */
void thumbnails_wish(Thumbnails *thumbnails, ThumbnailUse use, const ThumbnailWish *wish);
/* The best picture so far, which may have another size or an earlier edit. Or NULL. */
cairo_surface_t *thumbnails_get(const Thumbnails *thumbnails, const Entry *entry, ThumbnailUse use);
/* Whether the use's picture is there, known not to exist, or left to the darkroom. */
gboolean thumbnails_is_settled(const Thumbnails *thumbnails, const Entry *entry, ThumbnailUse use);

/* This photo is not developed meanwhile, since the darkroom does that. It may be NULL. */
void thumbnails_spare(Thumbnails *thumbnails, const Entry *entry);
/* The darkroom's picture stands in for the photo's others. */
void thumbnails_offer(Thumbnails *thumbnails, Entry *entry, cairo_surface_t *picture);
