#include "edit/history.h"

#include "metol/metol.h"

static gboolean same_text(const char *a, const char *b)
{
    return g_str_equal(a ? a : "", b ? b : "");
}

static gboolean same_block(GBytes *a, GBytes *b)
{
    return a && b ? g_bytes_equal(a, b) : a == b;
}

static GBytes *share(GBytes *block)
{
    return block ? g_bytes_ref(block) : NULL;
}

mt_history_item *mt_history_item_copy(const mt_history_item *item)
{
    mt_history_item *copy = g_memdup2(item, sizeof *item);
    copy->operation = g_strdup(item->operation);
    copy->name = g_strdup(item->name);
    copy->params = share(item->params);
    copy->blend = share(item->blend);
    return copy;
}

void mt_history_item_free(void *item)
{
    mt_history_item *self = item;
    if (!self)
        return;
    g_free(self->operation);
    g_free(self->name);
    g_clear_pointer(&self->params, g_bytes_unref);
    g_clear_pointer(&self->blend, g_bytes_unref);
    g_free(self);
}

gboolean mt_history_item_equal(const mt_history_item *a, const mt_history_item *b)
{
    return same_text(a->operation, b->operation) && a->instance == b->instance &&
           same_text(a->name, b->name) && !a->enabled == !b->enabled && a->version == b->version &&
           same_block(a->params, b->params) && same_block(a->blend, b->blend) &&
           (!a->blend || a->blend_version == b->blend_version);
}

mt_stored_shape *mt_stored_shape_copy(const mt_stored_shape *shape)
{
    mt_stored_shape *copy = g_memdup2(shape, sizeof *shape);
    copy->name = g_strdup(shape->name);
    copy->points = share(shape->points);
    copy->source = share(shape->source);
    return copy;
}

void mt_stored_shape_free(void *shape)
{
    mt_stored_shape *self = shape;
    if (!self)
        return;
    g_free(self->name);
    g_clear_pointer(&self->points, g_bytes_unref);
    g_clear_pointer(&self->source, g_bytes_unref);
    g_free(self);
}

gboolean mt_stored_shape_equal(const mt_stored_shape *a, const mt_stored_shape *b)
{
    return a->id == b->id && a->type == b->type && a->version == b->version &&
           same_text(a->name, b->name) && same_block(a->points, b->points) &&
           same_block(a->source, b->source);
}

gboolean mt_stored_shapes_equal(const GPtrArray *a, const GPtrArray *b)
{
    gboolean same = a->len == b->len;
    for (guint i = 0; i < a->len && same; i++)
        same = mt_stored_shape_equal(a->pdata[i], b->pdata[i]);
    return same;
}

GHashTable *mt_stored_shapes_by_id(const GPtrArray *shapes)
{
    GHashTable *by_id = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < shapes->len; i++) {
        mt_stored_shape *shape = shapes->pdata[i];
        g_hash_table_insert(by_id, GINT_TO_POINTER(shape->id), shape);
    }
    return by_id;
}

/* A group's members have the same layout in every version. */
void mt_stored_shapes_reach(GHashTable *by_id, int id, GHashTable *ids)
{
    GQueue waiting = G_QUEUE_INIT;
    g_queue_push_tail(&waiting, GINT_TO_POINTER(id));
    while (waiting.length > 0) {
        void *key = g_queue_pop_head(&waiting);
        const mt_stored_shape *shape = g_hash_table_lookup(by_id, key);
        if (!shape || !g_hash_table_add(ids, key) || !(shape->type & MT_SHAPE_GROUP))
            continue;
        gsize size;
        const mt_member *members = g_bytes_get_data(shape->points, &size);
        for (gsize i = 0; i < size / sizeof *members; i++)
            g_queue_push_tail(&waiting, GINT_TO_POINTER(members[i].formid));
    }
}
