#include <string.h>

#include "params.h"

/* Up to version 6, a block is the first words of a placement, and then what that version has. */
typedef struct {
    int words;
    gsize text_size; /* 0 if it ends with the file's name */
} old_layout;

enum {
    OLD_NAME_SIZE = 64,
    SHORT_TEXT_SIZE = 64,
    TEXT_SIZE = sizeof((params){0}.text),
    STYLE_SIZE = sizeof(params) - offsetof(params, color), /* the colour and the font */
};

#define OLD_SIZE(words, text_size) \
    (sizeof(int) * (words) + OLD_NAME_SIZE + ((text_size) ? (text_size) + STYLE_SIZE : 0))

static params unpack(const char *old, old_layout layout)
{
    params p = {.placement.scale_img = MT_SIDE_LONGER, .font = USUAL_FONT};
    memcpy(&p.placement, old, sizeof(int) * layout.words);
    old += sizeof(int) * layout.words;
    memcpy(p.filename, old, OLD_NAME_SIZE - 1);
    if (layout.text_size) {
        memcpy(p.text, old + OLD_NAME_SIZE, layout.text_size - 1);
        memcpy((char *)&p + offsetof(params, color), old + OLD_NAME_SIZE + layout.text_size,
               STYLE_SIZE);
    }
    return p;
}

static void pack(params p, char *next, old_layout layout)
{
    memcpy(next, &p.placement, sizeof(int) * layout.words);
    next += sizeof(int) * layout.words;
    memcpy(next, p.filename, OLD_NAME_SIZE);
    if (layout.text_size) {
        memcpy(next + OLD_NAME_SIZE, p.text, layout.text_size);
        memcpy(next + OLD_NAME_SIZE + layout.text_size, (char *)&p + offsetof(params, color),
               STYLE_SIZE);
    }
}

static const old_layout v1 = {.words = 5}, v2 = {.words = 6}, v3 = {.words = 7},
                        v4 = {.words = 7, .text_size = SHORT_TEXT_SIZE},
                        v5 = {.words = 7, .text_size = TEXT_SIZE},
                        v6 = {.words = 9, .text_size = TEXT_SIZE};

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    pack(unpack(old, v1), next, v2);
}

/* Its sixth word says what the size is a share of, and darktable ignores that. */
static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = unpack(old, v2);
    p.placement.rotate = 0;
    pack(p, next, v3);
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    pack(unpack(old, v3), next, v4);
}

static void lift_v4(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    pack(unpack(old, v4), next, v5);
}

static void lift_v5(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    pack(unpack(old, v5), next, v6);
}

static void lift_v6(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    *(params *)next = unpack(old, v6);
}

const mt_legacy_step watermark_legacy_params[] = {
    {.version = 1, .size = OLD_SIZE(5, 0), .lift = lift_v1},
    {.version = 2, .size = OLD_SIZE(6, 0), .lift = lift_v2},
    {.version = 3, .size = OLD_SIZE(7, 0), .lift = lift_v3},
    {.version = 4, .size = OLD_SIZE(7, SHORT_TEXT_SIZE), .lift = lift_v4},
    {.version = 5, .size = OLD_SIZE(7, TEXT_SIZE), .lift = lift_v5},
    {.version = 6, .size = OLD_SIZE(9, TEXT_SIZE), .lift = lift_v6},
    {0},
};
