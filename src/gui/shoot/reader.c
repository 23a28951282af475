#include "shoot/reader.h"

#include "base/background.h"

enum {
    AT_ONCE = 64
};

typedef struct {
    Entry *entry;
    guint changes; /* the entry's, when this was asked for */
    FactsDepth depth;
    Facts facts;
} Reading;

struct Reader {
    Listener has_news;
    void *data;
    Background *thread;
    GPtrArray *unpublished; /* arrays of Reading */
};

typedef struct {
    Reader *reader;
    GArray *readings;
} Batch;

/* ---- One entry ---- */

static void give(Entry *entry, Facts *facts)
{
    entry->revision += entry->facts.look && !g_str_equal(entry->facts.look, facts->look);
    facts_clear(&entry->facts);
    entry->facts = *facts;
    *facts = (Facts){0};
}

/* Without facts there is nothing to tell whether its picture has changed. */
void reader_suspect(Entry *entry)
{
    entry->revision += entry->facts.depth == FACTS_UNREAD;
    entry->changes++;
    entry->asked = FACTS_UNREAD;
}

void reader_read_now(Entry *entry)
{
    Facts facts = facts_read(entry->path, entry->version, FACTS_WHOLE);
    reader_suspect(entry);
    entry->asked = FACTS_WHOLE;
    give(entry, &facts);
}

/* ---- Batches ---- */

static void reading_clear(void *data)
{
    Reading *reading = data;
    entry_unref(reading->entry);
    facts_clear(&reading->facts);
}

static void batch_free(void *data)
{
    g_array_unref(((Batch *)data)->readings);
    g_free(data);
}

static void read_batch(void *data)
{
    const GArray *readings = ((Batch *)data)->readings;
    for (guint i = 0; i < readings->len; i++) {
        Reading *r = &g_array_index(readings, Reading, i);
        r->facts = facts_read(r->entry->path, r->entry->version, r->depth);
    }
}

static void take_batch(void *data)
{
    const Batch *batch = data;
    g_ptr_array_add(batch->reader->unpublished, g_array_ref(batch->readings));
    batch->reader->has_news(batch->reader->data);
}

/* What was known of the photo's own file is not given up. */
static void gather(GArray *readings, const GPtrArray *entries, guint from, FactsDepth depth)
{
    for (guint i = from; i < entries->len && readings->len < AT_ONCE; i++) {
        Entry *entry = entries->pdata[i];
        if (entry->asked >= depth)
            continue;
        entry->asked = MAX(depth, entry->facts.depth);
        const Reading reading = {entry_ref(entry), entry->changes, entry->asked};
        g_array_append_val(readings, reading);
    }
}

void reader_go_on(Reader *reader, const GPtrArray *first, guint index, const GPtrArray *all)
{
    if (background_is_full(reader->thread))
        return;
    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(Reading));
    g_array_set_clear_func(readings, reading_clear);
    for (FactsDepth depth = FACTS_OF_SIDECAR; depth <= FACTS_WHOLE && !readings->len; depth++) {
        gather(readings, first, index, depth);
        gather(readings, all, 0, depth);
    }
    if (readings->len > 0)
        background_add(reader->thread,
                       g_memdup2(&(Batch){reader, g_steal_pointer(&readings)}, sizeof(Batch)));
}

void reader_publish(Reader *reader)
{
    for (guint batch = 0; batch < reader->unpublished->len; batch++) {
        const GArray *readings = reader->unpublished->pdata[batch];
        for (guint i = 0; i < readings->len; i++) {
            Reading *r = &g_array_index(readings, Reading, i);
            if (r->changes == r->entry->changes)
                give(r->entry, &r->facts);
        }
    }
    g_ptr_array_set_size(reader->unpublished, 0);
}

Reader *reader_new(Listener has_news, void *data)
{
    static const BackgroundWork work = {read_batch, take_batch, batch_free};
    const Reader reader = {has_news, data, background_new(&work, PRIORITY_LATER, 1, 1),
                           g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    return g_memdup2(&reader, sizeof reader);
}

void reader_free(Reader *reader)
{
    background_free(reader->thread);
    g_ptr_array_unref(reader->unpublished);
    g_free(reader);
}
