/* A device's copies of what lies in the host's memory: the photo, tables and held pictures. Each is
 * known by its address there, and lasts from one chain of a pipe to the next.
 *
 * What the device has computed into a mirror stays there, and the host's memory is left untouched.
 */
#pragma once

#include "common/opencl/device.h"

typedef struct mt_mirrors mt_mirrors;

typedef enum {
    MT_MIRRORS_TABLE,    /* which the host reads or writes too */
    MT_MIRRORS_PICTURE,  /* the same, but too large to look for among the last chain's */
    MT_MIRRORS_RESIDENT, /* planes that the device may keep to itself */
    MT_MIRRORS_CONSTANT, /* what stays as it is until the mirrors are released */
} mt_mirrored;

/* With `reuses`, a table does not go up again if the last chain had one with the same samples. */
mt_mirrors *mt_mirrors_new(gboolean reuses);
void mt_mirrors_free(mt_mirrors *mirrors);

/* Bracket the life of the host's memory. What is not declared counts as a table of one chain. */
void mt_mirrors_declare(mt_mirrors *mirrors, mt_host_rows host, mt_mirrored kind);
void mt_mirrors_forget(mt_mirrors *mirrors, const void *host);
gboolean mt_mirrors_is_resident(const mt_mirrors *mirrors, const void *host);

/* NULL if the device has no copy. */
cl_mem mt_mirrors_find(const mt_mirrors *mirrors, const void *host);
/* The copy, which goes up if there is none. `host` may be the start of what was declared. */
cl_mem mt_mirrors_read(mt_mirrors *mirrors, mt_device *device, mt_host_rows host, GError **error);
/* The copy of resident planes, to be written. A new one is all zeros. */
cl_mem mt_mirrors_write(mt_mirrors *mirrors, mt_device *device, const void *host, GError **error);
/* Says that the host's samples have changed. */
void mt_mirrors_outdate(mt_mirrors *mirrors, const void *host);

/* Before a new chain is built. */
void mt_mirrors_begin_chain(mt_mirrors *mirrors);
/* Brings down what only the device has. */
gboolean mt_mirrors_fetch(mt_mirrors *mirrors, GError **error);
/* Releases all the copies, whether or not they were fetched. */
void mt_mirrors_release(mt_mirrors *mirrors);
