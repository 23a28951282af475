#include "imageio/cr3.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    guint32 size; /* with this header. 1 means that a longer one follows, and 0 all the rest. */
    char type[4];
    union {
        guint64 long_size;
        char brand[4];
    };
} box_header;

static gboolean read_header(FILE *file, guint64 offset, box_header *box)
{
    return fseeko(file, (off_t)offset, SEEK_SET) == 0 && fread(box, sizeof *box, 1, file) == 1;
}

gboolean mt_is_cr3(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FALSE;
    box_header box;
    const gboolean is_read = read_header(file, 0, &box);
    (void)fclose(file);
    return is_read && memcmp(box.type, "ftyp", 4) == 0 && memcmp(box.brand, "crx ", 4) == 0;
}

/* Whether the box of media data is there to its end. */
static gboolean has_whole_data(FILE *file)
{
    const guint64 length = fseeko(file, 0, SEEK_END) == 0 ? (guint64)ftello(file) : 0;
    box_header box;
    for (guint64 offset = 0; read_header(file, offset, &box);) {
        const guint32 stated = GUINT32_FROM_BE(box.size);
        const guint64 size = stated == 1   ? GUINT64_FROM_BE(box.long_size)
                             : stated == 0 ? length - offset
                                           : stated;
        if (size < 8 || size > length - offset)
            return FALSE;
        if (memcmp(box.type, "mdat", 4) == 0)
            return TRUE;
        offset += size;
    }
    return FALSE;
}

gboolean mt_cr3_is_cut_short(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return TRUE;
    const gboolean is_whole = has_whole_data(file);
    (void)fclose(file);
    return !is_whole;
}
