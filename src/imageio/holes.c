#include "imageio/holes.h"

#include <string.h>
#include <unistd.h>

enum {
    CELL = 128 /* a run of twice this covers one whole cell */
};

gboolean mt_has_hole(int descriptor, off_t from, off_t to)
{
    static const guint8 zeros[CELL] = {0};
    guint8 block[512 * CELL];
    for (ssize_t size; from < to; from += size) {
        size = pread(descriptor, block, MIN(sizeof block, (gsize)(to - from)), from);
        if (size <= 0)
            return FALSE;
        for (ssize_t i = 0; i + CELL <= size; i += CELL)
            if (memcmp(block + i, zeros, CELL) == 0)
                return TRUE;
    }
    return FALSE;
}
