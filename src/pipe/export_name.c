/* The names of exports. A photo's file is read only as far as the variables need. */
#include <string.h>

#include "edit/captions.h"
#include "imageio/metadata.h"
#include "metol/variables.h"

typedef struct {
    mt_context *context;
    const mt_export_subject *subject;
    GDateTime *start;
    mt_metadata *metadata; /* NULL until it is needed, like the next two */
    mt_photo *photo;
    mt_pipe *pipe;
    GError *error;     /* why those two cannot be had */
    gboolean has_text; /* whether the path's current part has a variable that is no folder */
} naming;

static void naming_clear(naming *n)
{
    g_date_time_unref(n->start);
    mt_metadata_free(n->metadata);
    mt_pipe_free(n->pipe);
    mt_photo_free(n->photo);
    g_clear_error(&n->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(naming, naming_clear)

/* ---- Values. Each of these returns NULL for a name that is not one of its own. ---- */

/* Such as SEQUENCE, SEQUENCEdigits, SEQUENCE[digits] or SEQUENCE[digits,first]. */
static char *count(const char *name, const char *stem, int digits, int number)
{
    g_autofree char *pattern = g_strconcat("^", stem, "\\[?(\\d?)(?:,(\\d{1,9}))?\\]?$", NULL);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, name, 0, 0);
    if (!parts[0] || !parts[1])
        return NULL;
    const gint64 wanted = g_ascii_strtoll(parts[1], NULL, 10);
    const gint64 first = parts[2] ? g_ascii_strtoll(parts[2], NULL, 10) : 0;
    return g_strdup_printf("%0*" G_GINT64_FORMAT, wanted ? (int)wanted : digits,
                           MAX(first, 1) + number - 1);
}

/* There is no library, so a photo's ID is its place in the run. */
static char *of_sequence(naming *n, const char *name)
{
    const int sequence = MAX(n->subject->sequence, 1);
    char *value = count(name, "SEQUENCE", 4, sequence);
    value = value ? value : count(name, "(?:IMAGE[._])?ID", 1, sequence);
    return value ? value : count(name, "IMAGE[._]ID[._]NEXT", 1, sequence + 1);
}

static char *of_run(naming *n, const char *name)
{
    const mt_export_subject *s = n->subject;
    const mt_scaling box = s->preset ? s->preset->scaling : (mt_scaling){0};
    if (mt_variable_is(name, "WIDTH.MAX MAX.WIDTH"))
        return g_strdup_printf("%d", box.max_width);
    if (mt_variable_is(name, "HEIGHT.MAX MAX.HEIGHT"))
        return g_strdup_printf("%d", box.max_height);
    if (mt_variable_is(name, "VERSION"))
        return g_strdup_printf("%d", s->version);
    if (mt_variable_is(name, "VERSION.IF.MULTI"))
        return s->has_other_versions ? g_strdup_printf("%d", s->version) : g_strdup("");
    if (mt_variable_is(name, "USERNAME"))
        return g_strdup(g_get_user_name());
    if (mt_variable_is(name, "JOBCODE"))
        return g_strdup("export");
    return mt_time_variable(n->start, name);
}

static char *of_program(naming *n, const char *name)
{
    const char *workspace = mt_context_conf(n->context, "workspace/label");
    if (mt_variable_is(name, "WORKSPACE.LABEL"))
        return g_strdup(workspace ? workspace : "");
    if (mt_variable_is(name, "OPENCL.ACTIVATED"))
        return g_strdup(mt_context_device(n->context) ? "yes" : "no");
    return g_strdup(mt_variable_is(name, "DARKTABLE.NAME")      ? "metol"
                    : mt_variable_is(name, "DARKTABLE.VERSION") ? mt_version()
                    : mt_variable_is(name, "SIDECAR.TXT")       ? ""
                    : mt_variable_is(name, "NL")                ? "\n"
                                                                : NULL);
}

static char *of_file(naming *n, const char *name)
{
    const char *path = n->subject->path;
    if (mt_variable_is(name, "IMAGE.FILENAME"))
        return g_canonicalize_filename(path, NULL);
    char *value = mt_folder_variable(path, name);
    return value ? value : mt_file_variable(path, name);
}

static void plan_export(naming *n)
{
    const mt_export_subject *s = n->subject;
    if (!(n->photo = mt_photo_open(n->context, s->path, &n->error)))
        return;
    g_autoptr(mt_edit) edit =
        s->make_edit ? s->make_edit(n->context, n->photo, s->data, &n->error)
                     : mt_edit_parse(n->context, n->photo, s->sidecar, s->path, &n->error);
    g_autoptr(mt_export_preset) plain = mt_export_preset_new();
    if (edit)
        n->pipe = mt_pipe_new_for_export(n->context, n->photo, edit, s->preset ? s->preset : plain,
                                         &n->error);
}

static char *of_sizes(naming *n, const char *name)
{
    static const char sizes[] = "^((WIDTH|HEIGHT)[._](SENSOR|RAW|CROP|EXPORT)|(?3)[._](?2))$";
    if (!g_regex_match_simple(sizes, name, 0, 0))
        return NULL;
    if (!n->pipe && !n->error)
        plan_export(n);
    if (!n->pipe)
        return g_strdup("");
    const mt_extent extent = mt_pipe_get_extent(n->pipe);
    int width, height, channels;
    mt_pipe_get_size(n->pipe, &width, &height, &channels);
    const gboolean is_scaled = strstr(name, "EXPORT") != NULL;
    return mt_size_variable(n->photo, is_scaled ? width : extent.full_width,
                            is_scaled ? height : extent.full_height, name);
}

static char *of_shot(naming *n, const char *name)
{
    if (!n->metadata)
        n->metadata = mt_metadata_read(n->subject->path, n->subject->sidecar);
    return mt_shot_variable(n->context, n->metadata, name);
}

static char *look_up(const char *name, void *data)
{
    static char *(*const sources[])(naming *, const char *) = {of_file,    of_run,   of_sequence,
                                                               of_program, of_sizes, of_shot};
    char *value = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(sources) && !value; i++)
        value = sources[i](data, name);
    return value;
}

/* ---- The path ---- */

static void keep_within_name(GString *value, const char *name, gboolean is_nested G_GNUC_UNUSED,
                             void *data)
{
    naming *n = data;
    g_autofree char *folder = mt_folder_variable(n->subject->path, name);
    const gboolean is_path = folder || mt_variable_is(name, "IMAGE.FILENAME");
    for (char *c = value->str; *c && !is_path; c++)
        if (*c == '/' || *c == '\\' || g_ascii_iscntrl(*c))
            *c = '_';
    n->has_text |= !is_path;
}

/* What lies between two slashes never becomes "", "." or ".." through a photo's text. */
static gboolean append_part(naming *n, const char **pattern, GString *path, GError **error)
{
    const mt_expansion how = {.look_up = look_up, .quote = keep_within_name, .data = n};
    g_autoptr(GString) text = g_string_new(NULL);
    n->has_text = FALSE;
    if (!mt_expand_variables(&how, pattern, "/", text, error))
        return FALSE;
    if (!**pattern && text->len == 0) {
        g_autofree char *name = mt_file_variable(n->subject->path, "FILE.NAME");
        keep_within_name(g_string_assign(text, name), "FILE.NAME", FALSE, n);
    }
    const char *last = strrchr(text->str, '/') ? strrchr(text->str, '/') + 1 : text->str;
    if (n->has_text && !last[strspn(last, ".")])
        g_string_append_c(text, '_');
    g_string_append(path, text->str);
    return TRUE;
}

char *mt_export_name(mt_context *context, const char *pattern, const mt_export_subject *subject,
                     GError **error)
{
    g_auto(naming)
        n = {context, subject,
             subject->start ? g_date_time_ref(subject->start) : g_date_time_new_now_local()};
    pattern = pattern ? pattern : "";
    const gboolean is_at_home = g_str_has_prefix(pattern, "~/");
    g_autoptr(GString) path = g_string_new(is_at_home ? g_get_home_dir() : NULL);
    for (const char *rest = pattern + is_at_home;; rest++) {
        if (!append_part(&n, &rest, path, error))
            return NULL;
        if (!*rest)
            break;
        g_string_append_c(path, '/');
    }
    if (n.error) {
        g_propagate_error(error, g_steal_pointer(&n.error));
        return NULL;
    }
    if (subject->version > 0 && subject->has_other_versions && !strstr(pattern, "$(VERSION") &&
        !strstr(pattern, "$(SEQUENCE"))
        g_string_append_printf(path, "_%02d", subject->version);
    return g_string_free(g_steal_pointer(&path), FALSE);
}
