/* The parts of an edit as they are stored, with their blocks not yet interpreted. */
#pragma once

#include <glib.h>

/* The state of one instance of a module. */
typedef struct {
    char *operation;
    int instance; /* darktable's multi_priority */
    char *name;   /* or NULL */
    gboolean named_by_user;
    gboolean enabled;
    int version;
    GBytes *params; /* empty for the module's defaults */
    int blend_version;
    GBytes *blend;   /* or NULL */
    gboolean is_own; /* darktable does not have the module */
} mt_history_item;

mt_history_item *mt_history_item_copy(const mt_history_item *item);
void mt_history_item_free(void *item);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_history_item, mt_history_item_free)
gboolean mt_history_item_equal(const mt_history_item *a, const mt_history_item *b);

/* A drawn shape, or a group of them. */
typedef struct {
    int id, type, version;
    char *name;
    int count;
    GBytes *points;
    GBytes *source; /* where a clone takes its pixels from, or NULL */
} mt_stored_shape;

mt_stored_shape *mt_stored_shape_copy(const mt_stored_shape *shape);
void mt_stored_shape_free(void *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_stored_shape, mt_stored_shape_free)
gboolean mt_stored_shape_equal(const mt_stored_shape *a, const mt_stored_shape *b);
/* Two arrays of them. */
gboolean mt_stored_shapes_equal(const GPtrArray *a, const GPtrArray *b);
/* An array of them as a table by id, which borrows them. */
GHashTable *mt_stored_shapes_by_id(const GPtrArray *shapes);
/* Adds to the set `ids` that of a shape in such a table, and those of all that it holds. */
void mt_stored_shapes_reach(GHashTable *by_id, int id, GHashTable *ids);
