#include "program.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "metol/metol.h"

gboolean program_parse(char **argv, const char *usage, const char *summary,
                       const GOptionEntry *entries, char ***arguments, GError **error)
{
    const GOptionEntry rest[] = {{G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, arguments},
                                 {0}};
    g_autoptr(GOptionContext) parser = g_option_context_new(usage);
    g_option_context_set_summary(parser, summary);
    g_option_context_add_main_entries(parser, entries, NULL);
    g_option_context_add_main_entries(parser, rest, NULL);
    g_auto(GStrv) copy = g_strdupv(argv);
    const gboolean parsed = g_option_context_parse_strv(parser, &copy, error);
    if (!*arguments)
        *arguments = g_new0(char *, 1);
    return parsed;
}

int program_fail(const GError *error)
{
    (void)fprintf(stderr, "%s: %s\n", g_get_prgname(), error->message);
    return error->domain == G_OPTION_ERROR || g_error_matches(error, MT_ERROR, MT_ERROR_USAGE)
               ? EXIT_WRONG_USAGE
               : EXIT_FAILURE;
}

char *program_path(const char *relative)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self);
    return g_canonicalize_filename(relative, folder);
}

int program_setting(const char *variable, int otherwise)
{
    return g_getenv(variable) ? (int)g_ascii_strtoll(g_getenv(variable), NULL, 10) : otherwise;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

int run_tests_in_own_home(void)
{
    g_autofree char *home = g_dir_make_tmp("metol-test-XXXXXX", NULL);
    static const char *const names[] = {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        g_setenv(names[i], home, TRUE);
    const int status = g_test_run();
    remove_tree(home);
    return status;
}
