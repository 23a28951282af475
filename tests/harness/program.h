/* What the test programs have in common. */
#pragma once

#include <glib.h>

enum {
    EXIT_WRONG_USAGE = 2
};

/* Parses options, and leaves the other arguments in `arguments`. */
gboolean program_parse(char **argv, const char *usage, const char *summary,
                       const GOptionEntry *entries, char ***arguments, GError **error);
/* Prints the error, and returns the exit status for it. */
int program_fail(const GError *error);
/* A path relative to the folder of the running program. Free with g_free. */
char *program_path(const char *relative);
/* The number in an environment variable. */
int program_setting(const char *variable, int otherwise);
/* Removes a folder and all that is in it. */
void remove_tree(const char *path);
/* g_test_run(), with the user's folders in a temporary one. GLib's own way of that leaks. */
int run_tests_in_own_home(void);
