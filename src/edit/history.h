/* An edit as it is stored: instances of modules, with their blocks not yet interpreted. */
#pragma once

#include <glib.h>

typedef struct {
    char *operation;
    int instance; /* darktable's multi_priority */
    gboolean enabled;
    int version;
    GBytes *params;
    int blend_version;
    GBytes *blend; /* or NULL */
} mt_history_item;

void mt_history_item_free(void *item);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_history_item, mt_history_item_free)

typedef struct {
    GPtrArray *items; /* of mt_history_item, oldest first */
    gboolean edited;  /* darktable has given the photo its automatic look */
    int order_version;
    char *order_list; /* "operation,instance,...", or NULL */
} mt_history;

void mt_history_clear(mt_history *history);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mt_history, mt_history_clear)
