/* Reads the facts of many photos in the background: first all sidecars, then the photos' files. */
#pragma once

#include "base/hub.h"
#include "shoot/entry.h"

typedef struct Reader Reader;

/* `has_news` is called whenever some have been read. */
Reader *reader_new(Listener has_news, void *data);
void reader_free(Reader *reader);

/* Starts on the next few, unless it is busy: from an index on in `first`, and then in `all`. */
void reader_go_on(Reader *reader, const GPtrArray *first, guint index, const GPtrArray *all);
/* Gives the entries what has been read. Until then, a list that was sorted by it stays so. */
void reader_publish(Reader *reader);

/* Its files may have changed, so it is read again. */
void reader_suspect(Entry *entry);
void reader_read_now(Entry *entry);
