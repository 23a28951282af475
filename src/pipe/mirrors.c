#include "pipe/mirrors.h"

#include <string.h>

enum {
    LARGEST_REUSED = 16 << 20 /* bytes; the host keeps a second copy of such a table */
};

typedef struct {
    mt_host_rows host;
    mt_mirrored kind;
    gboolean is_declared;
    cl_mem buffer;
    gboolean is_newer; /* than the host's memory */
    GBytes *contents;  /* of a table that may be reused */
} mirror;

struct mt_mirrors {
    gboolean reuses;
    mt_device *device; /* once there is a copy */
    GHashTable *known; /* the host's address -> mirror */
    GPtrArray *spare;  /* of mirror: copies of tables that are gone */
};

static gsize size_of(mt_host_rows rows)
{
    return rows.row_size * rows.rows;
}

mt_mirrors *mt_mirrors_new(gboolean reuses)
{
    mt_mirrors *mirrors = g_new(mt_mirrors, 1);
    *mirrors = (mt_mirrors){.reuses = reuses,
                            .known = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                            .spare = g_ptr_array_new_with_free_func(g_free)};
    return mirrors;
}

void mt_mirrors_free(mt_mirrors *mirrors)
{
    mt_mirrors_release(mirrors);
    g_hash_table_unref(mirrors->known);
    g_ptr_array_unref(mirrors->spare);
    g_free(mirrors);
}

/* ---- Giving copies up ---- */

static void release(const mt_mirrors *mirrors, mirror *m)
{
    if (m->buffer)
        mt_device_release(mirrors->device, g_steal_pointer(&m->buffer));
    g_clear_pointer(&m->contents, g_bytes_unref);
    m->is_newer = FALSE;
}

static void release_spares(const mt_mirrors *mirrors)
{
    for (guint i = 0; i < mirrors->spare->len; i++)
        release(mirrors, mirrors->spare->pdata[i]);
    g_ptr_array_set_size(mirrors->spare, 0);
}

/* For a mirror that is about to be removed. */
static void retire(const mt_mirrors *mirrors, mirror *m)
{
    if (m->contents)
        g_ptr_array_add(mirrors->spare, g_memdup2(m, sizeof *m));
    else
        release(mirrors, m);
}

void mt_mirrors_forget(mt_mirrors *mirrors, const void *host)
{
    mirror *m = g_hash_table_lookup(mirrors->known, host);
    if (m)
        retire(mirrors, m);
    g_hash_table_remove(mirrors->known, host);
}

void mt_mirrors_outdate(mt_mirrors *mirrors, const void *host)
{
    mirror *m = g_hash_table_lookup(mirrors->known, host);
    if (m)
        release(mirrors, m);
}

static gboolean retire_undeclared(void *host G_GNUC_UNUSED, void *value, void *mirrors)
{
    mirror *m = value;
    if (!m->is_declared)
        retire(mirrors, m);
    return !m->is_declared;
}

void mt_mirrors_begin_chain(mt_mirrors *mirrors)
{
    release_spares(mirrors);
    g_hash_table_foreach_remove(mirrors->known, retire_undeclared, mirrors);
}

static void release_each(void *host G_GNUC_UNUSED, void *m, void *mirrors)
{
    release(mirrors, m);
}

void mt_mirrors_release(mt_mirrors *mirrors)
{
    if (!mirrors->device)
        return;
    mt_device_finish(mirrors->device, NULL); /* the photo may still be on its way */
    g_hash_table_foreach(mirrors->known, release_each, mirrors);
    release_spares(mirrors);
    mirrors->device = NULL;
}

gboolean mt_mirrors_fetch(mt_mirrors *mirrors, GError **error)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, mirrors->known);
    for (mirror *m; g_hash_table_iter_next(&iter, NULL, (void **)&m); m->is_newer = FALSE)
        if (m->is_newer && !mt_device_read(mirrors->device, m->buffer, 0, m->host, error))
            return FALSE;
    return TRUE;
}

/* ---- Making and finding them ---- */

static mirror *add(const mt_mirrors *mirrors, mirror m)
{
    mirror *added = g_memdup2(&m, sizeof m);
    g_hash_table_insert(mirrors->known, m.host.data, added);
    return added;
}

void mt_mirrors_declare(mt_mirrors *mirrors, mt_host_rows host, mt_mirrored kind)
{
    mt_mirrors_forget(mirrors, host.data);
    add(mirrors, (mirror){.host = host, .kind = kind, .is_declared = TRUE});
}

gboolean mt_mirrors_is_resident(const mt_mirrors *mirrors, const void *host)
{
    const mirror *m = g_hash_table_lookup(mirrors->known, host);
    return m && m->kind == MT_MIRRORS_RESIDENT;
}

cl_mem mt_mirrors_find(const mt_mirrors *mirrors, const void *host)
{
    const mirror *m = g_hash_table_lookup(mirrors->known, host);
    return m ? m->buffer : NULL;
}

static gboolean take_spare(const mt_mirrors *mirrors, mirror *m)
{
    for (guint i = 0; i < mirrors->spare->len; i++) {
        const mirror *spare = mirrors->spare->pdata[i];
        if (g_bytes_get_size(spare->contents) != size_of(m->host) ||
            memcmp(g_bytes_get_data(spare->contents, NULL), m->host.data, size_of(m->host)) != 0)
            continue;
        m->buffer = spare->buffer;
        m->contents = spare->contents;
        g_ptr_array_remove_index_fast(mirrors->spare, i);
        return TRUE;
    }
    return FALSE;
}

static gboolean upload(const mt_mirrors *mirrors, mirror *m, GError **error)
{
    const gboolean is_reusable =
        mirrors->reuses && m->kind == MT_MIRRORS_TABLE && size_of(m->host) <= LARGEST_REUSED;
    if (is_reusable && take_spare(mirrors, m))
        return TRUE;
    if (!(m->buffer = mt_device_acquire(mirrors->device, size_of(m->host), error)))
        return FALSE;
    if (is_reusable)
        m->contents = g_bytes_new(m->host.data, size_of(m->host));
    return (m->kind == MT_MIRRORS_CONSTANT ? mt_device_start_write : mt_device_write)(
        mirrors->device, m->buffer, m->host, error);
}

cl_mem mt_mirrors_read(mt_mirrors *mirrors, mt_device *device, mt_host_rows host, GError **error)
{
    mirrors->device = device;
    mirror *m = g_hash_table_lookup(mirrors->known, host.data);
    if (!m)
        m = add(mirrors, (mirror){.host = host, .kind = MT_MIRRORS_TABLE});
    return m->buffer || upload(mirrors, m, error) ? m->buffer : NULL;
}

cl_mem mt_mirrors_write(mt_mirrors *mirrors, mt_device *device, const void *host, GError **error)
{
    mirrors->device = device;
    mirror *m = g_hash_table_lookup(mirrors->known, host);
    if (!m->buffer && !((m->buffer = mt_device_acquire(device, size_of(m->host), error)) &&
                        mt_device_clear(device, m->buffer, size_of(m->host), error)))
        return NULL;
    m->is_newer = TRUE;
    return m->buffer;
}
