/* An edit's drawn shapes, from their stored form to one that is checked and current. */
#pragma once

#include "edit/edit.h"

enum {
    MT_MOST_SHAPES = 10000,
    /* In one module's mask, where a shape counts as often as it is used. */
    MT_MOST_MASK_POINTS = 200000,
    MT_DEEPEST_GROUP = 32,
};

mt_shape *mt_shape_read(const mt_stored_shape *stored, const mt_photo *photo, GError **error);
/* The kind whose table has this name, or 0. */
mt_shape_kind mt_shape_kind_named(const char *name);

/* A table from ids, as pointers, to mt_shape. */
GHashTable *mt_shape_table_new(void);
/* Adds a shape and all that it holds. As in darktable, an id that no shape has is passed over. */
gboolean mt_shapes_gather(const mt_edit *edit, int id, GHashTable *shapes, GError **error);
