/* The time of a shot as a sidecar has it, which is where photographers correct a camera's clock. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* As Exif spells them. The last two may be empty. */
typedef struct {
    char clock[sizeof "2024:07:04 21:45:43"];
    char fraction[10]; /* a second's decimals */
    char zone[sizeof "+02:00"];
} mt_shot_time;

/* FALSE if the packet is NULL, or has no valid time. */
gboolean mt_shot_time_read(mt_shot_time *time, GBytes *packet);
/* The clock as if it were UTC, or NULL if it shows no valid time. */
GDateTime *mt_shot_time_as_utc(const mt_shot_time *time);

G_END_DECLS
