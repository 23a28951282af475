#include "arguments.h"

#include <string.h>
#include <unistd.h>

static gboolean is_folder(const char *path)
{
    return g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR);
}

static gboolean is_edit_name(const char *path)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    return g_str_has_suffix(name, ".xmp") || g_str_has_suffix(name, ".json");
}

/* ---- The output ---- */

static output_kind kind_of(const char *output)
{
    if (is_stream(output))
        return OUTPUT_STREAM;
    if (strstr(output, "$(") && !g_file_test(output, G_FILE_TEST_IS_DIR))
        return OUTPUT_PATTERN;
    return is_folder(output) ? OUTPUT_FOLDER : OUTPUT_FILE;
}

/* From its dot, or the path's end. A dot in a folder or a variable does not count. */
static char *extension_in(char *path)
{
    char *dot = strrchr(path, '.');
    return dot && !strpbrk(dot, "/)") ? dot : strchr(path, '\0');
}

/* darktable-cli writes NAME.jpg when asked for NAME.jpeg. */
static void shorten_extension(char *extension)
{
    g_autoptr(GPtrArray) formats = mt_list_formats();
    for (guint i = 0; i < formats->len; i++) {
        const char *const *names = ((const mt_format_info *)formats->pdata[i])->extensions;
        if (names[1] && g_str_equal(extension + 1, names[1]))
            g_strlcpy(extension + 1, names[0], strlen(extension));
    }
}

static gboolean take_output(options *o, const char *output, GError **error)
{
    o->output = g_strdup(output);
    o->output_kind = kind_of(output);
    if (o->output_kind == OUTPUT_FILE && !*extension_in(o->output) && !o->out_ext &&
        !o->as_darktable && is_folder(o->inputs ? o->inputs[0] : o->arguments[0]))
        o->output_kind = OUTPUT_FOLDER;
    char *own = o->output_kind == OUTPUT_FOLDER ? strchr(o->output, '\0') : extension_in(o->output);
    if (o->out_ext)
        o->extension = g_strconcat(*o->out_ext == '.' ? "" : ".", o->out_ext, NULL);
    else if (*own || o->output_kind == OUTPUT_FILE)
        o->extension = g_strdup(own);
    if (g_strcmp0(own, o->extension) == 0)
        *own = '\0';
    if (o->as_darktable && o->extension && *o->extension)
        shorten_extension(o->extension);

    if (o->output_kind != OUTPUT_STREAM)
        return TRUE;
    if (o->json || o->print_edit)
        return refuse(error, "standard output cannot take both a picture and JSON");
    return !isatty(STDOUT_FILENO) || refuse(error, "standard output is a terminal");
}

/* ---- The inputs ---- */

static gboolean has_export_options(const options *o)
{
    for (guint i = 0; i < o->changes->len; i++)
        if (g_array_index(o->changes, change, i).kind == CHANGE_PROFILE)
            return TRUE;
    return g_hash_table_size(o->export_keys) > 0 || o->export_presets || o->sizes || o->width ||
           o->height || o->skip_existing || o->out_ext;
}

/* In INPUT PICTURE --write-sidecar PATH, a picture that exists is an earlier export, whose edit is
 * wanted, unless the options are those of a new one. */
static gboolean may_be_earlier_export(const options *o, const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && !is_stream(path) && !o->sidecar &&
           !has_export_options(o);
}

/* With --print-edit, --write-sidecar or --export-preset there need be no OUTPUT. */
static gboolean count_outputs(const options *o, guint count, guint *outputs, GError **error)
{
    const guint after_input = o->inputs ? count + 1 : count;
    if (o->export_presets) {
        *outputs = after_input >= 2;
        return TRUE;
    }
    *outputs = after_input >= 3 || !(o->print_edit || o->write_sidecar);
    if (*outputs || o->print_edit || after_input != 2 || is_edit_name(o->arguments[count - 1]))
        return TRUE;
    const char *last = o->arguments[count - 1];
    *outputs = !may_be_earlier_export(o, last);
    return *outputs || (o->changes->len == 0 && !o->style) ||
           refuse(error,
                  "'%s' exists, and could be the edit or the OUTPUT; put --sidecar before it, or "
                  "give --overwrite",
                  last);
}

/* A picture can be a sidecar too, but not where the output has room for two. */
static gboolean is_second_input(const options *o, const char *argument)
{
    return (o->output_kind == OUTPUT_FOLDER || o->output_kind == OUTPUT_PATTERN) &&
           (mt_is_photo_name(argument) || mt_is_unreadable_picture_name(argument) ||
            is_folder(argument));
}

/* `count` arguments come before the output. */
static gboolean take_inputs(options *o, guint count, GError **error)
{
    const gboolean has_sidecar =
        o->inputs ? count == 1 : count == 2 && !is_second_input(o, o->arguments[1]);
    if (has_sidecar && o->sidecar)
        return refuse(error, "there are two sidecars");
    if (has_sidecar)
        o->sidecar = g_strdup(o->arguments[--count]);
    if (o->inputs)
        return count == 0 || refuse(error, "with --import, expected [SIDECAR.xmp] OUTPUT");
    if (count > 1 && o->output_kind != OUTPUT_FOLDER && o->output_kind != OUTPUT_PATTERN)
        return refuse(error, "several inputs need a folder or variables as OUTPUT");

    o->inputs = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        o->inputs[i] = g_strdup(o->arguments[i]);
        if (count > 1 && is_edit_name(o->inputs[i]))
            return refuse(error, "'%s' is no photo; to give all photos its edit, use --sidecar",
                          o->inputs[i]);
    }
    return TRUE;
}

static gboolean check_options(const options *o, GError **error)
{
    if (o->bare && (o->sidecar || o->write_sidecar || o->print_edit))
        return refuse(error, "--bare neither reads nor writes a sidecar");
    if (o->style_overwrite && !o->style && !o->as_darktable)
        return refuse(error, "--style-overwrite needs a --style");
    if ((o->bare || o->sidecar) && o->selection.versions != VERSIONS_THAT_SUIT)
        return refuse(error, "--versions goes with neither a named sidecar nor --bare");
    if (o->json && o->print_edit)
        return refuse(error, "--json and --print-edit both need standard output");
    if (!o->inputs[1] && !is_folder(o->inputs[0]) && o->selection.versions != VERSIONS_ALL)
        return TRUE;
    if (o->write_sidecar || o->print_edit || o->output_kind == OUTPUT_STREAM)
        return refuse(error, "--write-sidecar, --print-edit and the OUTPUT - are for one photo");
    return !g_strv_contains((const char *const *)o->inputs, "-") ||
           refuse(error, "standard input must be the only input");
}

gboolean arguments_take(options *o, GError **error)
{
    const guint count = o->arguments ? g_strv_length(o->arguments) : 0;
    if (o->version || o->list_devices || o->list_modules || o->list_formats || o->describe)
        return (count == 0 && !o->inputs) || refuse(error, "a listing takes no files");
    guint outputs;
    if (!count_outputs(o, count, &outputs, error))
        return FALSE;
    if (count < outputs + (o->inputs ? 0 : 1))
        return refuse(error, "expected INPUT [SIDECAR.xmp] OUTPUT; see --help");
    return (!outputs || take_output(o, o->arguments[count - 1], error)) &&
           take_inputs(o, count - outputs, error) && check_options(o, error);
}
