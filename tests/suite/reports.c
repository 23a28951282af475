/* The results as JUnit XML, and as a page with the pictures. */
#include "suite.h"

G_GNUC_PRINTF(2, 3) static void append_escaped(GString *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(text, markup);
}

static gboolean save(const suite *s, const char *name, const GString *text, GError **error)
{
    g_autofree char *path = g_build_filename(s->reports, name, NULL);
    return g_file_set_contents(path, text->str, (gssize)text->len, error);
}

static int count(const GPtrArray *cases, verdict wanted)
{
    int found = 0;
    for (guint i = 0; i < cases->len; i++)
        found += ((test_case *)cases->pdata[i])->verdict == wanted;
    return found;
}

char *summary_of(const GPtrArray *cases)
{
    return g_strdup_printf("%d passed, %d failed, %d known gaps, %d skipped", count(cases, PASSED),
                           count(cases, FAILED), count(cases, KNOWN_GAP), count(cases, SKIPPED));
}

gboolean write_junit(const suite *s, const GPtrArray *cases, GError **error)
{
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    append_escaped(
        xml, "<testsuite name=\"metol-suite\" tests=\"%u\" failures=\"%d\" skipped=\"%d\">\n",
        cases->len, count(cases, FAILED), count(cases, KNOWN_GAP) + count(cases, SKIPPED));
    for (guint i = 0; i < cases->len; i++) {
        const test_case *c = cases->pdata[i];
        append_escaped(xml, "  <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">\n", c->group,
                       c->name, c->seconds);
        if (c->verdict != PASSED)
            append_escaped(xml, "    <%s message=\"%s\"/>\n",
                           c->verdict == FAILED ? "failure" : "skipped", c->reason);
        append_escaped(xml, "    <system-out>%s</system-out>\n  </testcase>\n", c->log->str);
    }
    g_string_append(xml, "</testsuite>\n");
    return save(s, "junit.xml", xml, error);
}

/* Failures, then what has pictures to look at, each by its mean difference. */
static int worst_first(const void *a, const void *b)
{
    const test_case *first = *(test_case *const *)a, *second = *(test_case *const *)b;
    if ((first->verdict == FAILED) != (second->verdict == FAILED))
        return first->verdict == FAILED ? -1 : 1;
    if (first->has_pictures != second->has_pictures)
        return first->has_pictures ? -1 : 1;
    const double gap = second->against_expected.mean - first->against_expected.mean;
    return (gap > 0) - (gap < 0);
}

static void append_section(GString *html, const test_case *c)
{
    static const char *const verdicts[] = {"passed", "gap", "skipped", "failed"};
    static const char *const pictures[] = {"expected", "current", "difference"};
    const difference_report *r = &c->against_expected;
    append_escaped(html, "<section class=\"%s\"><h2><b>%s</b> %s</h2>\n", verdicts[c->verdict],
                   verdicts[c->verdict], c->name);
    if (c->reason)
        append_escaped(html, "<p>%s</p>\n", c->reason);
    if (c->has_pictures) {
        append_escaped(html,
                       "<details><summary>mean ΔE %.4f, max %.2f, %.2f %% above tolerance</summary>"
                       "<pre>%s</pre></details>\n<div>",
                       r->mean, r->max, r->above_tolerance, c->log->str);
        g_autofree char *stem = g_uri_escape_string(c->name, NULL, FALSE);
        for (gsize i = 0; i < G_N_ELEMENTS(pictures); i++)
            append_escaped(html,
                           "<figure><a href=\"%s.%s.png\"><img src=\"%s.%s.png\" alt=\"%s\" "
                           "loading=\"lazy\"></a>"
                           "<figcaption>%s</figcaption></figure>",
                           stem, pictures[i], stem, pictures[i], pictures[i], pictures[i]);
        g_string_append(html, "</div>");
    }
    g_string_append(html, "</section>\n");
}

gboolean write_page(const suite *s, const GPtrArray *cases, GError **error)
{
    g_autoptr(GString) html = g_string_new(
        "<!doctype html>\n<html lang=\"en\"><meta "
        "charset=\"utf-8\"><title>metol-suite</title>\n<style>\n"
        "body { background: #333; color: #ddd; font: 15px sans-serif; max-width: 1300px; margin: "
        "2em auto; padding: 0 1em }\n"
        "section { border-top: 1px solid #555; padding: .8em 0 }\n"
        "h2 { font-size: 1.05em; margin: 0 0 .3em } p { margin: .3em 0 }\n"
        "h2 b { padding: .1em .5em; border-radius: 3px; background: #666 }\n"
        ".passed b { background: #275 } .failed b { background: #b33 }\n"
        "div { display: flex; gap: 8px; margin-top: .5em } figure { flex: 1; margin: 0 }\n"
        "img { width: 100%; image-rendering: pixelated } figcaption { color: #999 }\n"
        "</style>\n");
    g_autofree char *summary = summary_of(cases);
    append_escaped(
        html,
        "<h1>%s</h1>\n<p>Worst first. Differences are black where there are none, grey up "
        "to ΔE 2.3, and yellow to red beyond.</p>\n",
        summary);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)cases, NULL, NULL);
    g_ptr_array_sort(sorted, worst_first);
    for (guint i = 0; i < sorted->len; i++)
        append_section(html, sorted->pdata[i]);
    return save(s, "index.html", html, error);
}
