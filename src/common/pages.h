/* Large blocks straight from the system. Unlike malloc's, they leave the process when freed, which
 * a memory budget relies on, and they come in huge pages, which are many times faster to touch. */
#pragma once

#include <glib.h>

/* Aligned to a page, or NULL if there is no memory. */
void *mt_pages_new(gsize size);
void mt_pages_free(void *pages, gsize size);
/* Has the idle threads clear a large new block. Otherwise they would wait for each other's pages.
 */
void mt_pages_touch(void *pages, gsize size);
/* Gives a part of a block back early. What it held is lost. */
void mt_pages_discard(void *part, gsize size);
/* Asks for huge pages for a block from elsewhere, before it is touched. It may be NULL. */
void mt_pages_advise(void *block, gsize size);
