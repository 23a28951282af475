/* Where cases come from: the project's own folders, or a corpus with a cases.tsv. */
#include <glib/gstdio.h>
#include <string.h>

#include "edit/edit.h"
#include "metol/error.h"
#include "sample_input.h"
#include "suite.h"

test_case *test_case_new(const char *name, const char *group)
{
    test_case *c = g_new(test_case, 1);
    *c = (test_case){g_strdup(name), g_strdup(group), .block = 1, .log = g_string_new(NULL)};
    return c;
}

void test_case_free(void *data)
{
    test_case *c = data;
    char *texts[] = {c->name,    c->group,    c->raw,     c->sensor,
                     c->sidecar, c->expected, c->changes, c->reason};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(c->options);
    g_strfreev(c->modules);
    g_string_free(c->log, TRUE);
    g_free(c);
}

static char **words_of(const char *text)
{
    char **words = NULL;
    return text && g_shell_parse_argv(text, NULL, &words, NULL) ? words : g_new0(char *, 1);
}

static test_case *case_in(const char *parent, const char *name, const char *group)
{
    test_case *c = test_case_new(name, group);
    c->sidecar = g_build_filename(parent, name, "edit.xmp", NULL);
    c->expected = g_build_filename(parent, name, "expected.png", NULL);
    return c;
}

/* ---- The project's cases ---- */

char *sample_for(const suite *s, const char *sensor, GError **error)
{
    const sample_camera small = {SMALL_SAMPLE};
    return sample_input(s->scratch, sensor, small.width, small.height, error);
}

static gboolean read_own_case(const suite *s, test_case *c, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, c->name, "case.ini", NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_key_file_load_from_file(file, path, 0, error))
        return FALSE;
    g_autofree char *sensor = g_key_file_get_string(file, "case", "sensor", NULL);
    g_autofree char *options = g_key_file_get_string(file, "case", "options", NULL);
    g_autofree char *modules = g_key_file_get_string(file, "case", "modules", NULL);
    g_autofree char *own_folder = g_path_get_dirname(path);
    g_autofree char *quoted = g_shell_quote(own_folder);
    g_autoptr(GString) expanded = g_string_new(options);
    g_string_replace(expanded, "$CASE", quoted, 0);
    c->options = words_of(expanded->str);
    c->modules = words_of(modules);
    c->sensor = g_strdup(sensor ? sensor : "bayer");
    c->raw = sample_for(s, c->sensor, error);
    return c->raw != NULL;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(test_case *const *)a)->name, (*(test_case *const *)b)->name);
}

GPtrArray *load_own_cases(const suite *s, const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(test_case_free);
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (!g_pattern_match_simple("?\?\?\?-*", name) || !g_ascii_isdigit(*name))
            continue;
        test_case *c = case_in(folder, name, "integration");
        g_ptr_array_add(cases, c);
        if (!read_own_case(s, c, folder, error)) {
            g_prefix_error(error, "%s: ", name);
            return NULL;
        }
    }
    g_ptr_array_sort(cases, by_name);
    return g_steal_pointer(&cases);
}

static gboolean apply_setting(mt_edit *edit, const char *setting, GPtrArray *modules,
                              GError **error)
{
    g_auto(GStrv) sides = g_strsplit(setting, "=", 2);
    g_auto(GStrv) names = g_strsplit(sides[0] ? sides[0] : "", ".", 2);
    if (names[0] && !names[1] && g_strcmp0(sides[1], "off") == 0)
        return mt_edit_enable(edit, names[0], FALSE, error);
    if (!names[0] || !names[1] != !sides[1])
        return mt_fail(error, MT_ERROR_USAGE,
                       "'%s' is not MODULE, MODULE=off or MODULE.FIELD=VALUE", setting);
    if (!g_ptr_array_find_with_equal_func(modules, names[0], g_str_equal, NULL))
        g_ptr_array_add(modules, g_strdup(names[0]));
    return names[1] ? mt_edit_set(edit, names[0], names[1], sides[1], error)
                    : mt_edit_enable(edit, names[0], TRUE, error);
}

gboolean create_case(const suite *s, const char *folder, const char *name, const char *sensor,
                     char **settings, GError **error)
{
    g_autofree char *raw = sample_for(s, sensor, error);
    g_autoptr(mt_context) context = raw ? mt_context_new(&(mt_settings){0}, error) : NULL;
    g_autoptr(mt_photo) photo = context ? mt_photo_open(context, raw, error) : NULL;
    g_autoptr(mt_edit) edit = photo ? mt_edit_new(context, photo, error) : NULL;
    if (!edit)
        return FALSE;
    g_autoptr(GPtrArray) modules = g_ptr_array_new_with_free_func(g_free);
    for (; settings && *settings; settings++)
        if (!apply_setting(edit, *settings, modules, error))
            return FALSE;
    g_ptr_array_add(modules, NULL);

    g_autofree char *home = g_build_filename(folder, name, NULL);
    g_autofree char *sidecar = g_build_filename(home, "edit.xmp", NULL);
    g_autofree char *description = g_build_filename(home, "case.ini", NULL);
    g_autofree char *list = g_strjoinv(" ", (char **)modules->pdata);
    g_autofree char *text = g_strdup_printf("[case]\nsensor=%s\nmodules=%s\n", sensor, list);
    g_mkdir_with_parents(home, 0777);
    return mt_edit_save(edit, sidecar, error) && g_file_set_contents(description, text, -1, error);
}

/* ---- A corpus ---- */

static char **read_lines(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;
    char **lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strdelimit(*line, "\r", '\0');
    return lines;
}

static test_case *corpus_case(const char *folder, char **row)
{
    enum {
        NAME,
        GROUP,
        RAW,
        OPTIONS,
        MEAN_LIMIT,
        BLOCK,
        OPERATIONS
    };
    test_case *c = case_in(folder, row[NAME], row[GROUP]);
    c->raw = g_build_filename(folder, row[RAW], NULL);
    c->options = words_of(row[OPTIONS]);
    c->mean_limit = g_ascii_strtod(row[MEAN_LIMIT], NULL);
    c->block = (int)CLAMP(g_ascii_strtoll(row[BLOCK], NULL, 10), 1, 64);
    c->modules = words_of(row[OPERATIONS]);
    for (char **module = c->modules; *module; module++)
        g_strdelimit(*module, ":", '\0');
    return c;
}

GPtrArray *load_corpus(const char *folder, const char *gaps_path, GError **error)
{
    enum {
        COLUMNS = 7
    };
    g_autofree char *table = g_build_filename(folder, "cases.tsv", NULL);
    g_auto(GStrv) lines = read_lines(table, error);
    g_auto(GStrv) gaps = lines ? read_lines(gaps_path, error) : NULL;
    if (!gaps)
        return NULL;
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(test_case_free);
    for (int i = 1; lines[0] && lines[i]; i++) {
        g_auto(GStrv) row = g_strsplit(lines[i], "\t", -1);
        if (!*lines[i])
            continue;
        if (g_strv_length(row) != COLUMNS) {
            mt_set_error(error, MT_ERROR_INPUT, "line %d of '%s' has not %d columns", i + 1, table,
                         COLUMNS);
            return NULL;
        }
        test_case *c = corpus_case(folder, row);
        c->is_known_gap = g_strv_contains((const char *const *)gaps, c->name);
        g_ptr_array_add(cases, c);
    }
    return g_steal_pointer(&cases);
}
