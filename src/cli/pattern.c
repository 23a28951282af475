#include "pattern.h"

#include <string.h>

enum {
    DEEPEST = 8 /* variables within variables */
};

typedef struct {
    subject *subject;
    const char *at; /* what is left of the pattern */
    int depth;
    gboolean has_text; /* whether a variable that is no folder is in this part of the path */
} reader;

static gboolean read_until(reader *r, const char *ends, GString *text, GError **error);

static gboolean accept(reader *r, char c)
{
    const gboolean is_next = *r->at == c;
    r->at += is_next;
    return is_next;
}

/* ---- Changes to a value. Each reads its arguments. ---- */

/* :OFFSET or :OFFSET:LENGTH, in characters. Negative ones count from the end. */
static void cut(reader *r, GString *value)
{
    g_autofree char *whole = g_utf8_make_valid(value->str, -1);
    const gint64 size = g_utf8_strlen(whole, -1);
    const gint64 offset = g_ascii_strtoll(r->at, (char **)&r->at, 10);
    const gint64 length = accept(r, ':') ? g_ascii_strtoll(r->at, (char **)&r->at, 10) : size;
    const gint64 from = offset < 0 ? MAX(size + offset, 0) : MIN(offset, size);
    const gint64 to = length < 0 ? MAX(size + length, from) : from + MIN(length, size - from);
    g_autofree char *part = g_utf8_substring(whole, from, to);
    g_string_assign(value, part);
}

/* ^ or , for the first character, and ^^ or ,, for all. */
static void change_case(reader *r, char sign, GString *value)
{
    g_autofree char *whole = g_utf8_make_valid(value->str, -1);
    const char *rest = accept(r, sign) || !*whole ? strchr(whole, '\0') : g_utf8_next_char(whole);
    g_autofree char *changed = (sign == '^' ? g_utf8_strup : g_utf8_strdown)(whole, rest - whole);
    g_string_append(g_string_assign(value, changed), rest);
}

/* `place` is '#' for the start, '%' for the end, '/' for everywhere, and else the first match. */
static void replace(GString *value, char place, const GString *old, const char *new)
{
    if (place == '#' && g_str_has_prefix(value->str, old->str))
        g_string_prepend(g_string_erase(value, 0, (gssize)old->len), new);
    else if (place == '%' && g_str_has_suffix(value->str, old->str))
        g_string_append(g_string_truncate(value, value->len - old->len), new);
    else if (place != '#' && place != '%' && old->len > 0)
        g_string_replace(value, old->str, new, place == '/' ? 0 : 1);
}

static gboolean substitute(reader *r, char sign, GString *value, GError **error)
{
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    char place = (char)(sign == '/' ? '1' : sign);
    if (sign == '/' && *r->at && strchr("/#%", *r->at))
        place = *r->at++;
    if (!read_until(r, sign == '/' ? "/)" : ")", first, error) ||
        (accept(r, '/') && !read_until(r, ")", second, error)))
        return FALSE;
    if (sign != '-' && sign != '+')
        replace(value, place, first, second->str);
    else if ((value->len > 0) == (sign == '+'))
        g_string_assign(value, first->str);
    return TRUE;
}

/* ---- Reading ---- */

static gboolean read_variable(reader *r, GString *text, GError **error)
{
    const char *end = r->at + strspn(r->at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._");
    if (*end == '[' && strchr(end, ']'))
        end = strchr(end, ']') + 1;
    g_autofree char *name = g_strndup(r->at, end - r->at);
    r->at = end;
    gboolean is_folder;
    g_autofree char *plain = variable_value(r->subject, name, &is_folder);
    if (!plain)
        return refuse(error, "Metol has no variable $(%s)", name);
    if (++r->depth > DEEPEST)
        return refuse(error, "variables nest at most %d deep", DEEPEST);

    g_autoptr(GString) value = g_string_new(plain);
    if (accept(r, ':'))
        cut(r, value);
    else if (accept(r, '^') || accept(r, ','))
        change_case(r, r->at[-1], value);
    else if (*r->at && strchr("-+#%/", *r->at) && !substitute(r, *r->at++, value, error))
        return FALSE;
    r->depth--;

    for (char *c = value->str; *c && !is_folder; c++)
        if (*c == '/' || *c == '\\' || g_ascii_iscntrl(*c))
            *c = '_';
    r->has_text |= !is_folder;
    g_string_append(text, value->str);
    return accept(r, ')') || refuse(error, "$(%s lacks its ')'", name);
}

static gboolean read_until(reader *r, const char *ends, GString *text, GError **error)
{
    while (*r->at && !strchr(ends, *r->at)) {
        if (!g_str_has_prefix(r->at, "$(")) {
            g_string_append_c(text, *r->at++);
            continue;
        }
        r->at += strlen("$(");
        if (!read_variable(r, text, error))
            return FALSE;
    }
    return TRUE;
}

char *pattern_expand(const char *pattern, subject *s, GError **error)
{
    const gboolean is_at_home = g_str_has_prefix(pattern, "~/");
    g_autoptr(GString) path = g_string_new(is_at_home ? g_get_home_dir() : NULL);
    for (reader r = {s, pattern + is_at_home};; r = (reader){s, r.at + 1}) {
        g_autoptr(GString) part = g_string_new(NULL);
        if (!read_until(&r, "/", part, error))
            return NULL;
        if (!*r.at && part->len == 0)
            read_until(&(reader){s, "$(FILE_NAME)"}, "/", part, NULL);
        const char *last = strrchr(part->str, '/') ? strrchr(part->str, '/') + 1 : part->str;
        if (r.has_text && !last[strspn(last, ".")])
            g_string_append_c(part, '_');
        g_string_append(path, part->str);
        if (!*r.at)
            return g_string_free(g_steal_pointer(&path), FALSE);
        g_string_append_c(path, '/');
    }
}
