/* metol: the editor. */
#include <glib-unix.h>
#include <locale.h>
#include <stdlib.h>

#include "model/display.h"
#include "window/window.h"

enum {
    EXIT_USAGE = 2
};

typedef struct {
    mt_settings settings;
    char *device, *profile_path;
    char **paths;
    gboolean wants_version;
} Options;

static void options_clear(Options *o)
{
    g_free(o->device);
    g_free(o->profile_path);
    g_strfreev(o->paths);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static gboolean parse(Options *o, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"device", 0, 0, G_OPTION_ARG_STRING, &o->device, "auto, cpu, opencl or opencl:N",
         "DEVICE"},
        {"threads", 0, 0, G_OPTION_ARG_INT, &o->settings.threads, "How many to render with", "N"},
        {"display-profile", 0, 0, G_OPTION_ARG_FILENAME, &o->profile_path,
         "An ICC profile, in place of the monitor's", "FILE"},
        {"version", 0, 0, G_OPTION_ARG_NONE, &o->wants_version, "Print the version"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->paths, NULL,
         "[PHOTO | FOLDER]"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_auto(GStrv) arguments = g_strdupv(argv);
    g_option_context_set_summary(context, "Culls, edits and exports photographs.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_group(context, gtk_get_option_group(FALSE));
    const gboolean is_valid = g_option_context_parse_strv(context, &arguments, error);
    o->settings.device = o->device;
    return is_valid;
}

static GBytes *read_profile(const char *path, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) profile = g_file_load_bytes(file, NULL, NULL, error);
    if (profile && !display_accepts(profile))
        g_set_error(error, MT_ERROR, MT_ERROR_INPUT, "'%s' is not a display's ICC profile", path);
    return *error ? NULL : g_steal_pointer(&profile);
}

static void load_style(void)
{
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, "/metol/style.css");
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

/* A dialog may be running a loop of its own, so this saves and leaves from where it is. */
static gboolean leave_at_once(void *data)
{
    Editor *editor = data;
    const gboolean is_saved = !editor->document || document_flush(editor->document);
    editor_remember(editor);
    jobs_free(editor->jobs);
    _Exit(is_saved ? EXIT_SUCCESS : EXIT_FAILURE);
}

static int fail(const char *message, int status)
{
    g_printerr("metol: %s\n", message);
    return status;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    (void)setlocale(LC_ALL, "");
    g_setenv("GTK_THEME", "Adwaita:dark", TRUE); /* the greys of style.css lie over this one */
    g_auto(Options) o = {0};
    g_autoptr(GError) error = NULL;
    if (!parse(&o, argv, &error))
        return fail(error->message, EXIT_USAGE);
    if (o.wants_version) {
        g_print("metol %s\n", mt_version());
        return EXIT_SUCCESS;
    }
    g_autoptr(GBytes) profile = o.profile_path ? read_profile(o.profile_path, &error) : NULL;
    Editor *editor = error ? NULL : editor_new(&o.settings, &error);
    if (!editor)
        return fail(error->message, EXIT_USAGE);
    g_autofree char *path = o.paths ? g_strdup(o.paths[0]) : session_get_folder(editor->session);
    if (path) /* before the window, so that it is read meanwhile */
        editor_open(editor, path);
    const gboolean has_display = gtk_init_check(NULL, NULL);
    if (has_display) {
        load_style();
        window_new(editor, profile);
        for (const int *signal = (const int[]){SIGINT, SIGTERM, SIGHUP, 0}; *signal; signal++)
            g_unix_signal_add(*signal, leave_at_once, editor);
        gtk_main();
        editor_remember(editor);
    }
    editor_free(editor);
    return has_display ? EXIT_SUCCESS
                       : fail("there is no display to open; metol-cli needs none", EXIT_FAILURE);
}
