#include "text.h"

#include <pango/pango.h>
#include <string.h>

#include "metol/variables.h"

typedef struct {
    const mt_piece *piece;
    const params *p;
    PangoFontDescription *font;
    char *text; /* the user's, with its own variables replaced; NULL until then, or if empty */
} filling;

static int byte_of(float level)
{
    return (int)(0.5 + 255.0 * CLAMP(level, 0, 1));
}

static char *of_style(const filling *f, const char *name)
{
    static const char *const slants[] = {[PANGO_STYLE_NORMAL] = "normal",
                                         [PANGO_STYLE_OBLIQUE] = "oblique",
                                         [PANGO_STYLE_ITALIC] = "italic"};
    const char *family = pango_font_description_get_family(f->font);
    const float *colour = f->p->color;
    if (g_str_equal(name, "WATERMARK_FONT_FAMILY"))
        return g_strdup(family ? family : "");
    if (g_str_equal(name, "WATERMARK_FONT_STYLE"))
        return g_strdup(slants[pango_font_description_get_style(f->font)]);
    if (g_str_equal(name, "WATERMARK_FONT_WEIGHT"))
        return g_strdup_printf("%d", (int)pango_font_description_get_weight(f->font));
    if (g_str_equal(name, "WATERMARK_COLOR"))
        return g_strdup_printf("rgb(%d,%d,%d)", byte_of(colour[0]), byte_of(colour[1]),
                               byte_of(colour[2]));
    return g_str_equal(name, "WATERMARK_TEXT") ? g_strdup(f->text) : NULL;
}

static char *look_up(const char *name, void *data)
{
    /* darktable's own watermarks show its name, and the version whose pictures Metol gives. A
     * carriage return is the only break that librsvg leaves in a text. */
    static const char *const constants[][2] = {
        {"DARKTABLE.NAME", "darktable"}, {"DARKTABLE.VERSION", "5.4.1"}, {"NL", "\r"}};
    for (gsize i = 0; i < G_N_ELEMENTS(constants); i++)
        if (mt_variable_is(name, constants[i][0]))
            return g_strdup(constants[i][1]);
    const filling *f = data;
    return g_str_has_prefix(name, "WATERMARK_") ? of_style(f, name)
                                                : mt_piece_variable(f->piece, name);
}

/* XML can hold no other control character, not even as a number. */
static void escape(GString *value, const char *name G_GNUC_UNUSED, gboolean is_nested,
                   void *data G_GNUC_UNUSED)
{
    if (is_nested)
        return;
    g_autofree char *valid = g_utf8_make_valid(value->str, -1);
    for (char *c = valid; *c; c++)
        if (g_ascii_iscntrl(*c) && *c != '\r')
            *c = ' ';
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_replace(g_string_assign(value, escaped), "\r", "&#13;", 0);
}

static char *expanded(const mt_expansion *how, const char *source)
{
    GString *text = g_string_new(NULL);
    mt_expand_variables(how, &source, "", text, NULL);
    return g_string_free(text, FALSE);
}

char *watermark_fill_in(const mt_piece *piece, const params *p, const char *svg)
{
    g_autofree char *font_name = g_utf8_make_valid(p->font, -1);
    filling f = {piece, p, pango_font_description_from_string(font_name)};
    mt_expansion how = {.look_up = look_up, .data = &f, .is_lenient = TRUE};
    g_autofree char *text = *p->text ? expanded(&how, p->text) : NULL;
    f.text = text;
    how.quote = escape;
    char *filled = expanded(&how, svg);
    pango_font_description_free(f.font);
    return filled;
}
