/* Text with darktable's variables in it, and the changes that may follow a variable's name. */
#include <string.h>

#include "metol/error.h"
#include "metol/variables.h"

enum {
    DEEPEST = 8 /* variables within variables */
};

typedef struct {
    const mt_expansion *how;
    const char *at; /* what is left of the text */
    int depth;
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

/* Its arguments are a part of it, as in SEQUENCE[2,10] or CATEGORY0(places). */
static char *read_name(reader *r)
{
    const char *start = r->at;
    r->at += strspn(start, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._");
    const char *end = *r->at == '[' || *r->at == '(' ? strpbrk(r->at + 1, "])$") : NULL;
    if (end && *end != '$')
        r->at = end + 1;
    return g_strndup(start, r->at - start);
}

static gboolean read_variable(reader *r, GString *text, GError **error)
{
    g_autofree char *name = read_name(r);
    g_autofree char *plain = r->how->look_up(name, r->how->data);
    if (!plain && (!r->how->is_lenient || name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z)]))
        return mt_fail(error, MT_ERROR_USAGE, "Metol has no variable $(%s)", name);
    if (++r->depth > DEEPEST)
        return mt_fail(error, MT_ERROR_USAGE, "variables nest at most %d deep", DEEPEST);

    g_autoptr(GString) value = g_string_new(plain);
    if (accept(r, ':'))
        cut(r, value);
    else if (accept(r, '^') || accept(r, ','))
        change_case(r, r->at[-1], value);
    else if (*r->at && strchr("-+#%/", *r->at) && !substitute(r, *r->at++, value, error))
        return FALSE;
    r->depth--;
    if (!accept(r, ')'))
        return mt_fail(error, MT_ERROR_USAGE, "$(%s lacks its ')'", name);
    if (r->how->quote)
        r->how->quote(value, name, r->depth > 0, r->how->data);
    g_string_append(text, value->str);
    return TRUE;
}

/* Only an outermost variable is taken back, so that no text is read over and over. */
static gboolean read_until(reader *r, const char *ends, GString *text, GError **error)
{
    const gboolean forgives = r->how->is_lenient && r->depth == 0;
    while (*r->at && !strchr(ends, *r->at)) {
        const char *start = r->at;
        if (g_str_has_prefix(start, "$(")) {
            r->at += strlen("$(");
            if (read_variable(r, text, forgives ? NULL : error))
                continue;
            if (!forgives)
                return FALSE;
            *r = (reader){.how = r->how, .at = start};
        } else if (r->how->is_lenient && start[0] == '\\' && start[1]) {
            r->at++;
        }
        g_string_append_c(text, *r->at++);
    }
    return TRUE;
}

gboolean mt_expand_variables(const mt_expansion *how, const char **source, const char *ends,
                             GString *text, GError **error)
{
    reader r = {.how = how, .at = *source};
    const gboolean done = read_until(&r, ends, text, error);
    *source = r.at;
    return done;
}
