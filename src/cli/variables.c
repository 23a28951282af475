#include "variables.h"

#include "metol/variables.h"

static const mt_metadata *metadata_of(subject *s)
{
    if (s->metadata)
        return s->metadata;
    g_autofree char *path = s->o->sidecar ? g_strdup(s->o->sidecar) : mt_sidecar_find(s->path);
    g_autoptr(GBytes) sidecar = path ? mt_sidecar_file(path, NULL) : NULL;
    return s->metadata = mt_metadata_read(s->path, sidecar);
}

void subject_clear(subject *s)
{
    mt_metadata_free(s->metadata);
}

/* ---- Each of these returns NULL for a name that is not one of its own ---- */

/* SEQUENCE, SEQUENCEdigits, SEQUENCE[digits] or SEQUENCE[digits,first]. */
static char *of_sequence(subject *s, const char *name)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^SEQUENCE\\[?(\\d?)(?:,(\\d{1,9}))?\\]?$", name, 0, 0);
    if (!parts[0] || !parts[1])
        return NULL;
    const gint64 digits = g_ascii_strtoll(parts[1], NULL, 10);
    const gint64 first = parts[2] ? g_ascii_strtoll(parts[2], NULL, 10) : 0;
    return g_strdup_printf("%0*" G_GINT64_FORMAT, digits ? (int)digits : 4,
                           MAX(first, 1) + s->sequence - 1);
}

static char *of_batch(subject *s, const char *name)
{
    if (mt_variable_is(name, "ID IMAGE.ID"))
        return g_strdup_printf("%d", s->sequence);
    if (mt_variable_is(name, "WIDTH.MAX MAX.WIDTH"))
        return g_strdup_printf("%d", s->o->scaling.max_width);
    if (mt_variable_is(name, "HEIGHT.MAX MAX.HEIGHT"))
        return g_strdup_printf("%d", s->o->scaling.max_height);
    if (mt_variable_is(name, "USERNAME"))
        return g_strdup(g_get_user_name());
    if (mt_variable_is(name, "JOBCODE"))
        return g_strdup("export");
    return g_strdup(mt_variable_is(name, "VERSION")            ? "0"
                    : mt_variable_is(name, "VERSION.IF.MULTI") ? ""
                                                               : NULL);
}

char *variable_value(subject *s, const char *name)
{
    char *value = mt_folder_variable(s->path, name);
    value = value ? value : mt_file_variable(s->path, name);
    value = value ? value : of_sequence(s, name);
    value = value ? value : of_batch(s, name);
    value = value ? value : mt_time_variable(s->now, name);
    return value ? value : mt_metadata_variable(metadata_of(s), name);
}
