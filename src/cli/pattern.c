#include "pattern.h"

#include <string.h>

#include "metol/variables.h"

/* What lies between two slashes of a pattern. */
typedef struct {
    subject *subject;
    gboolean has_text; /* whether it has a variable that is no folder */
} part;

static char *look_up(const char *name, void *data)
{
    return variable_value(((part *)data)->subject, name);
}

static void keep_within_name(GString *value, const char *name, gboolean is_nested G_GNUC_UNUSED,
                             void *data)
{
    part *p = data;
    g_autofree char *folder = mt_folder_variable(p->subject->path, name);
    for (char *c = value->str; *c && !folder; c++)
        if (*c == '/' || *c == '\\' || g_ascii_iscntrl(*c))
            *c = '_';
    p->has_text |= !folder;
}

static gboolean append_part(subject *s, const char **pattern, GString *path, GError **error)
{
    part p = {.subject = s};
    const mt_expansion how = {.look_up = look_up, .quote = keep_within_name, .data = &p};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!mt_expand_variables(&how, pattern, "/", text, error))
        return FALSE;
    if (!**pattern && text->len == 0) {
        g_autofree char *name = mt_file_variable(s->path, "FILE.NAME");
        keep_within_name(g_string_assign(text, name), "FILE.NAME", FALSE, &(part){.subject = s});
    }
    const char *last = strrchr(text->str, '/') ? strrchr(text->str, '/') + 1 : text->str;
    if (p.has_text && !last[strspn(last, ".")])
        g_string_append_c(text, '_');
    g_string_append(path, text->str);
    return TRUE;
}

char *pattern_expand(const char *pattern, subject *s, GError **error)
{
    const gboolean is_at_home = g_str_has_prefix(pattern, "~/");
    g_autoptr(GString) path = g_string_new(is_at_home ? g_get_home_dir() : NULL);
    for (const char *rest = pattern + is_at_home; append_part(s, &rest, path, error); rest++) {
        if (!*rest)
            return g_string_free(g_steal_pointer(&path), FALSE);
        g_string_append_c(path, '/');
    }
    return NULL;
}
