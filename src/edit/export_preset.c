/* Export presets. In exports.ini, each is a group with the keys that differ from a new one's. */
#include <string.h>

#include "edit/user_file.h"
#include "metol/error.h"
#include "metol/metol.h"

#define EXPORTS "exports.ini"

/* ---- The keys ---- */

typedef enum {
    TEXT,
    NUMBER, /* an int from `least` to `most`, or 0 for the default */
    CHOICE, /* an int, named by `words` */
    PARTS,  /* a bit for each of `words` */
    RESOLUTION,
    SIZE,
} kind;

typedef struct {
    const char *name;
    kind kind;
    glong offset;
    const char *const *words;
    int least, most;
} key;

#define AT(member) G_STRUCT_OFFSET(mt_export_preset, member)
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const key keys[] = {
    {"folder", TEXT, AT(folder)},
    {"pattern", TEXT, AT(pattern)},
    {"format", TEXT, AT(extension)},
    {"size", SIZE},
    {"resolution", RESOLUTION},
    {"upscale", CHOICE, AT(scaling.upscale), WORDS("false", "true")},
    {"hq", CHOICE, AT(scaling.early), WORDS("true", "false")},
    {"draft", CHOICE, AT(scaling.draft), WORDS("false", "true")},
    {"sharpen", CHOICE, AT(sharpening), WORDS("none", "low", "standard", "high")},
    {"profile", TEXT, AT(profile)},
    {"intent", TEXT, AT(intent)},
    {"style", TEXT, AT(style)},
    {"watermark", TEXT, AT(watermark)},
    {"bpp", NUMBER, AT(options.bits), .least = 8, .most = 32},
    {"quality", NUMBER, AT(options.quality), .least = 1, .most = 100},
    {"chroma", CHOICE, AT(options.chroma), WORDS("444", "422", "420", "440")},
    {"compress", CHOICE, AT(options.compress), WORDS("false", "true")},
    {"grey", CHOICE, AT(options.grey), WORDS("false", "true", "auto")},
    {"half", CHOICE, AT(options.half_floats), WORDS("false", "true")},
    {"masks", CHOICE, AT(options.masks), WORDS("false", "true")},
    {"hdr", CHOICE, AT(options.hdr), WORDS("false", "true")},
    {"hdr-peak", NUMBER, AT(options.hdr_peak), .least = 204, .most = 10000},
    {"omit", PARTS, AT(options.omit), WORDS("location", "edit", "exif", "descriptions")},
    {"overwrite", CHOICE, AT(options.overwrite), WORDS("false", "true")},
    {0},
};

static const char *const units[] = {
    [MT_UNIT_PIXELS] = "", [MT_UNIT_CENTIMETRES] = "cm", [MT_UNIT_INCHES] = "in", NULL};

static const key *key_named(const char *name)
{
    for (const key *k = keys; k->name; k++)
        if (g_str_equal(k->name, name))
            return k;
    return NULL;
}

/* ---- Lifetime ---- */

mt_export_preset *mt_export_preset_new(void)
{
    const mt_export_preset preset = {.pattern = "$(FILE_NAME)", .extension = "jpg"};
    return mt_export_preset_copy(&preset);
}

mt_export_preset *mt_export_preset_copy(const mt_export_preset *preset)
{
    mt_export_preset *copy = g_memdup2(preset, sizeof *preset);
    for (const key *k = keys; k->name; k++)
        if (k->kind == TEXT)
            G_STRUCT_MEMBER(char *, copy, k->offset) =
                g_strdup(G_STRUCT_MEMBER(char *, preset, k->offset));
    return copy;
}

void mt_export_preset_free(mt_export_preset *preset)
{
    for (const key *k = keys; k->name && preset; k++)
        if (k->kind == TEXT)
            g_free(G_STRUCT_MEMBER(char *, preset, k->offset));
    g_free(preset);
}

/* ---- Setting ---- */

/* Or -1. */
static int index_of(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(words[i], word) == 0)
            return i;
    return -1;
}

static gboolean refuse_word(const key *k, const char *word, GError **error)
{
    g_autofree char *all = g_strjoinv(", ", (char **)k->words);
    g_autofree char *last = g_strdup(k->kind == PARTS ? "all" : strrchr(all, ' ') + 1);
    if (k->kind != PARTS)
        *strrchr(all, ',') = '\0';
    return mt_fail(error, MT_ERROR_USAGE, "%s takes %s or %s, not '%s'", k->name, all, last, word);
}

static gboolean set_parts(int *member, const key *k, const char *value, GError **error)
{
    g_auto(GStrv) names = g_strsplit(value, ",", -1);
    int parts = 0;
    for (char **name = names; *name; name++) {
        const int index = index_of(k->words, g_strstrip(*name));
        if (index < 0 && !g_str_equal(*name, "all"))
            return refuse_word(k, *name, error);
        parts |= index < 0 ? MT_OMIT_ALL : 1 << index;
    }
    *member = parts;
    return TRUE;
}

/* 2048 is a square, and 0 leaves a side free. */
static gboolean set_size(mt_export_preset *preset, const char *value, GError **error)
{
    static const char whole[] = "^(\\d{1,9})(?:x(\\d{1,9}))?$";
    static const char paper[] = "^(\\d{1,5}(?:\\.\\d+)?)(?:x(\\d{1,5}(?:\\.\\d+)?))? ?(cm|in)$";
    const gboolean is_paper = g_regex_match_simple(paper, value, 0, 0);
    if (*value && !is_paper && !g_regex_match_simple(whole, value, 0, 0))
        return mt_fail(
            error, MT_ERROR_USAGE,
            "size takes pixels or paper, as in 2048, 1920x1080, 15x10cm or 6x4in, not '%s'", value);
    g_auto(GStrv) sides = g_strsplit(*value ? value : "0", "x", 2);
    const double width = g_ascii_strtod(sides[0], NULL);
    const double height = sides[1] ? g_ascii_strtod(sides[1], NULL) : width;
    preset->unit = is_paper ? index_of(units, strchr(value, '\0') - strlen("cm")) : MT_UNIT_PIXELS;
    preset->paper_width = is_paper ? width : 0;
    preset->paper_height = is_paper ? height : 0;
    preset->scaling.max_width = is_paper ? 0 : (int)width;
    preset->scaling.max_height = is_paper ? 0 : (int)height;
    return TRUE;
}

static gboolean set_resolution(mt_export_preset *preset, const char *value, GError **error)
{
    char *rest;
    const double resolution = g_ascii_strtod(value, &rest);
    if (*rest || (*value && !(resolution >= 1 && resolution <= G_MAXUINT16)))
        return mt_fail(error, MT_ERROR_USAGE, "resolution takes 1 to %d pixels per inch, not '%s'",
                       G_MAXUINT16, value);
    preset->options.resolution = resolution;
    return TRUE;
}

gboolean mt_export_preset_set(mt_export_preset *preset, const char *name, const char *value,
                              GError **error)
{
    const key *k = key_named(name);
    if (!k)
        return mt_fail(error, MT_ERROR_USAGE, "an export preset has no key '%s'", name);
    void *member = G_STRUCT_MEMBER_P(preset, k->offset);
    gint64 number = 0;
    switch (k->kind) {
    case TEXT: {
        char *copy = g_strdup(value);
        g_free(*(char **)member);
        *(char **)member = copy;
        return TRUE;
    }
    case NUMBER:
        if (*value && !g_ascii_string_to_signed(value, 10, k->least, k->most, &number, NULL))
            return mt_fail(error, MT_ERROR_USAGE, "%s takes %d to %d, not '%s'", name, k->least,
                           k->most, value);
        *(int *)member = (int)number;
        return TRUE;
    case CHOICE:
        if (index_of(k->words, value) < 0)
            return refuse_word(k, value, error);
        *(int *)member = index_of(k->words, value);
        return TRUE;
    case PARTS:
        return set_parts(member, k, value, error);
    case RESOLUTION:
        return set_resolution(preset, value, error);
    default:
        return set_size(preset, value, error);
    }
}

/* ---- Getting ---- */

static char *decimal(double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.10g", value));
}

static char *describe_size(const mt_export_preset *preset)
{
    const gboolean is_paper = preset->unit != MT_UNIT_PIXELS;
    g_autofree char *width = decimal(is_paper ? preset->paper_width : preset->scaling.max_width);
    g_autofree char *height = decimal(is_paper ? preset->paper_height : preset->scaling.max_height);
    if (g_str_equal(width, height))
        return g_strconcat(g_str_equal(width, "0") && !is_paper ? "" : width, units[preset->unit],
                           NULL);
    return g_strconcat(width, "x", height, units[preset->unit], NULL);
}

static char *describe_parts(const key *k, int parts)
{
    GString *text = g_string_new(parts == MT_OMIT_ALL ? "all" : "");
    for (int i = 0; k->words[i] && parts != MT_OMIT_ALL; i++)
        if (parts & 1 << i)
            g_string_append_printf(text, "%s%s", text->len ? "," : "", k->words[i]);
    return g_string_free(text, FALSE);
}

char *mt_export_preset_get(const mt_export_preset *preset, const char *name)
{
    const key *k = key_named(name);
    if (!k)
        return NULL;
    const void *member = G_STRUCT_MEMBER_P(preset, k->offset);
    switch (k->kind) {
    case TEXT:
        return g_strdup(*(char *const *)member ? *(char *const *)member : "");
    case NUMBER:
        return *(const int *)member ? decimal(*(const int *)member) : g_strdup("");
    case CHOICE: /* any gboolean but 0 is true */
        return g_strdup(
            k->words[MIN(*(const guint *)member, g_strv_length((char **)k->words) - 1)]);
    case PARTS:
        return describe_parts(k, *(const int *)member);
    case RESOLUTION:
        return preset->options.resolution ? decimal(preset->options.resolution) : g_strdup("");
    default:
        return describe_size(preset);
    }
}

/* ---- The user's file ---- */

static char *group_of(const char *name)
{
    return g_uri_escape_string(name, " ,:()'+&/", TRUE);
}

char **mt_list_export_presets(GError **error)
{
    g_autoptr(GKeyFile) file = mt_user_file_load(EXPORTS, error);
    if (!file)
        return NULL;
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **group = groups; *group; group++) {
        g_autofree char *name = g_uri_unescape_string(*group, NULL);
        g_strv_builder_add(names, name && g_utf8_validate(name, -1, NULL) ? name : *group);
    }
    return g_strv_builder_end(names);
}

/* A group that was written by hand has its name as it is. */
static char *find_group(GKeyFile *file, const char *name)
{
    return g_key_file_has_group(file, name) ? g_strdup(name) : group_of(name);
}

mt_export_preset *mt_export_preset_load(const char *name, GError **error)
{
    g_autoptr(GKeyFile) file = mt_user_file_load(EXPORTS, error);
    if (!file)
        return NULL;
    g_autofree char *group = find_group(file, name);
    g_auto(GStrv) stored = g_key_file_get_keys(file, group, NULL, NULL);
    if (!stored) {
        mt_set_error(error, MT_ERROR_USAGE, "there is no export preset '%s'", name);
        return NULL;
    }
    g_autoptr(mt_export_preset) preset = mt_export_preset_new();
    for (char **k = stored; *k; k++) {
        g_autofree char *value = g_key_file_get_string(file, group, *k, error);
        if (!value || !mt_export_preset_set(preset, *k, g_strchomp(value), error)) {
            g_prefix_error(error, "the export preset '%s': ", name);
            return NULL;
        }
    }
    return g_steal_pointer(&preset);
}

gboolean mt_export_preset_save(const mt_export_preset *preset, const char *name, GError **error)
{
    if (!*name || !g_utf8_validate(name, -1, NULL))
        return mt_fail(error, MT_ERROR_USAGE, "an export preset needs a name");
    g_autoptr(GKeyFile) file = mt_user_file_load(EXPORTS, error);
    if (!file)
        return FALSE;
    g_autoptr(mt_export_preset) plain = mt_export_preset_new();
    g_autofree char *group = find_group(file, name);
    mt_user_file_empty_group(file, group);
    for (const key *k = keys; k->name; k++) {
        g_autofree char *value = mt_export_preset_get(preset, k->name);
        g_autofree char *usual = mt_export_preset_get(plain, k->name);
        if (!g_utf8_validate(value, -1, NULL))
            return mt_fail(error, MT_ERROR_USAGE, "an export preset's %s must be UTF-8", k->name);
        if (!g_str_equal(value, usual))
            g_key_file_set_string(file, group, k->name, value);
    }
    return mt_user_file_save(EXPORTS, file, error);
}

gboolean mt_export_preset_delete(const char *name, GError **error)
{
    g_autoptr(GKeyFile) file = mt_user_file_load(EXPORTS, error);
    g_autofree char *group = file ? find_group(file, name) : NULL;
    return file &&
           (!g_key_file_remove_group(file, group, NULL) || mt_user_file_save(EXPORTS, file, error));
}
