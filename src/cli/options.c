#include "options.h"

#include <string.h>

#define refuse(error, ...) (g_set_error(error, MT_ERROR, MT_ERROR_USAGE, __VA_ARGS__), FALSE)

static void clear_change(void *data)
{
    change *c = data;
    g_free(c->module);
    g_free(c->field);
    g_free(c->value);
}

static void add_setting(options *o, const char *module, const char *field, const char *value)
{
    const change c = {CHANGE_SET, g_strdup(module), g_strdup(field), g_strdup(value)};
    g_array_append_val(o->changes, c);
}

static gboolean on_change(const char *option, const char *value, void *data, GError **error)
{
    options *o = data;
    if (!g_str_equal(option, "--set")) {
        const change c = {g_str_equal(option, "--enable") ? CHANGE_ENABLE : CHANGE_DISABLE,
                          g_strdup(value)};
        g_array_append_val(o->changes, c);
        return TRUE;
    }
    g_auto(GStrv) sides = g_strsplit(value, "=", 2);
    g_auto(GStrv) names = g_strsplit(sides[0] ? sides[0] : "", ".", 2);
    if (g_strv_length(sides) != 2 || g_strv_length(names) != 2)
        return refuse(error, "--set takes MODULE.FIELD=VALUE, not '%s'", value);
    add_setting(o, names[0], names[1], sides[1]);
    return TRUE;
}

static gboolean on_profile(const char *option, const char *value, void *data,
                           GError **error G_GNUC_UNUSED)
{
    const gboolean is_file = g_str_equal(option, "--icc-file");
    add_setting(data, "colorout", "type", is_file ? "file" : value);
    if (is_file)
        add_setting(data, "colorout", "filename", value);
    return TRUE;
}

static gboolean on_truth(const char *option, const char *value, void *data, GError **error)
{
    options *o = data;
    const gboolean yes = g_str_equal(value, "1") || g_ascii_strcasecmp(value, "true") == 0;
    if (!yes && !g_str_equal(value, "0") && g_ascii_strcasecmp(value, "false") != 0)
        return refuse(error, "%s takes true, false, 1 or 0, not '%s'", option, value);
    if (g_str_equal(option, "--hq"))
        o->scaling.early = !yes;
    else
        o->scaling.upscale = yes;
    return TRUE;
}

/* In decimal, where GLib's own integer options would read 0800 as octal. */
static gboolean on_number(const char *option, const char *value, void *data, GError **error)
{
    options *o = data;
    const struct {
        const char *option;
        int *target, least, most;
    } numbers[] = {
        {"--width", &o->scaling.max_width, 0, G_MAXINT},
        {"--height", &o->scaling.max_height, 0, G_MAXINT},
        {"--bpp", &o->export.bits, 8, 32},
        {"--quality", &o->export.quality, 1, 100},
        {"--threads", &o->settings.threads, 1, 1024},
        {"--memory", &o->settings.memory_mb, 1, G_MAXINT},
        {"--tile-size", &o->settings.tile_size, 1, G_MAXINT},
    };
    gsize i = 0;
    while (i + 1 < G_N_ELEMENTS(numbers) && !g_str_equal(numbers[i].option, option))
        i++;
    gint64 number;
    if (!g_ascii_string_to_signed(value, 10, numbers[i].least, numbers[i].most, &number, NULL))
        return numbers[i].most == G_MAXINT
                   ? refuse(error, "%s takes a whole number from %d, not '%s'", option,
                            numbers[i].least, value)
                   : refuse(error, "%s takes %d to %d, not '%s'", option, numbers[i].least,
                            numbers[i].most, value);
    *numbers[i].target = (int)number;
    return TRUE;
}

static gboolean on_debug(const char *option, const char *value, void *data, GError **error)
{
    static const GDebugKey topics[] = {{"perf", MT_LOG_PERF},
                                       {"pipe", MT_LOG_PIPE},
                                       {"opencl", MT_LOG_OPENCL},
                                       {"all", MT_LOG_PERF | MT_LOG_PIPE | MT_LOG_OPENCL}};
    for (gsize i = 0; i < G_N_ELEMENTS(topics); i++)
        if (g_str_equal(value, topics[i].key)) {
            ((options *)data)->settings.log_topics |= topics[i].value;
            return TRUE;
        }
    return refuse(error, "%s takes perf, pipe, opencl or all, not '%s'", option, value);
}

/* With --print-edit or --write-sidecar there need be no OUTPUT. */
static gboolean ends_with_output(const options *o, guint count)
{
    if (count == 3 || !(o->print_edit || o->write_sidecar))
        return TRUE;
    g_autofree char *last = g_ascii_strdown(count == 2 ? o->arguments[1] : "", -1);
    return !o->print_edit && count == 2 && !g_str_has_suffix(last, ".xmp") &&
           !g_str_has_suffix(last, ".json");
}

static gboolean take_files(options *o, GError **error)
{
    const guint count = o->arguments ? g_strv_length(o->arguments) : 0;
    if (o->version || o->list_devices || o->list_modules || o->describe)
        return count == 0 || refuse(error, "a listing takes no files");
    const guint outputs = ends_with_output(o, count) ? 1 : 0;
    if (count < 1 + outputs || count > 3)
        return refuse(error, "expected INPUT [SIDECAR.xmp] OUTPUT; see --help");
    if (o->bare && (count == 2 + outputs || o->write_sidecar || o->print_edit))
        return refuse(error, "--bare neither reads nor writes a sidecar");
    if (o->style_overwrite && !o->style)
        return refuse(error, "--style-overwrite needs a --style");
    o->input = o->arguments[0];
    o->sidecar = count == 2 + outputs ? o->arguments[1] : NULL;
    o->output = outputs ? o->arguments[count - 1] : NULL;
    return TRUE;
}

/* Values are taken as the bytes that they are, whatever the locale. */
#define CALLBACK(function) G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, (void *)(function)
#define FLAG(variable) 0, G_OPTION_ARG_NONE, &(variable)
#define TEXT(variable) 0, G_OPTION_ARG_FILENAME, &(variable)

gboolean options_parse(options *o, char **argv, GError **error)
{
    gboolean core = FALSE, disable_opencl = FALSE;
    const GOptionEntry entries[] = {
        {"width", 0, CALLBACK(on_number), "Fit the picture to this width", "PIXELS"},
        {"height", 0, CALLBACK(on_number), "Fit the picture to this height", "PIXELS"},
        {"hq", 0, CALLBACK(on_truth), "Scale last (default), or first, which is faster", "BOOL"},
        {"draft", 0, FLAG(o->scaling.draft), "Read a small picture straight off the mosaic"},
        {"upscale", 0, CALLBACK(on_truth), "Let the picture grow to fit", "BOOL"},
        {"icc-type", 0, CALLBACK(on_profile), "Output profile; see --describe colorout", "NAME"},
        {"icc-file", 0, CALLBACK(on_profile), "Output profile from a file", "FILE"},
        {"bpp", 0, CALLBACK(on_number), "Bits per channel: 8, 16 or 32", "BITS"},
        {"quality", 0, CALLBACK(on_number), "JPEG quality (default 95)", "1..100"},
        {"overwrite", 0, FLAG(o->export.overwrite), "Replace OUTPUT instead of writing NAME_01"},
        {"set", 0, CALLBACK(on_change), "Change a field, and switch its module on",
         "MODULE.FIELD=VALUE"},
        {"enable", 0, CALLBACK(on_change), "Switch a module on", "MODULE"},
        {"disable", 0, CALLBACK(on_change), "Switch a module off", "MODULE"},
        {"style", 0, TEXT(o->style), "Add a darktable style", "PATH|NAME"},
        {"style-overwrite", 0, FLAG(o->style_overwrite), "Let the style replace the edit"},
        {"print-edit", 0, FLAG(o->print_edit), "Print the edit as JSON; needs no OUTPUT"},
        {"write-sidecar", 0, TEXT(o->write_sidecar), "Store the edit as a sidecar", "PATH"},
        {"bare", 0, FLAG(o->bare), "Run only the modules named here, on the file's own values"},
        {"allow-missing", 0, FLAG(o->settings.allow_missing), "Only warn of what Metol lacks"},
        {"device", 0, TEXT(o->device), "auto (default), cpu, opencl or opencl:N", "DEVICE"},
        {"threads", 0, CALLBACK(on_number), "Threads (default: one per core)", "N"},
        {"memory", 0, CALLBACK(on_number), "Memory budget", "MB"},
        {"tile-size", 0, CALLBACK(on_number), "Side of a tile (default: automatic)", "PIXELS"},
        {"vectors", 0, TEXT(o->vectors), "generic, avx2 or avx512 (default: the widest)", "NAME"},
        {"list-devices", 0, FLAG(o->list_devices), "List the devices"},
        {"list-modules", 0, FLAG(o->list_modules), "List the modules"},
        {"describe", 0, TEXT(o->describe), "List a module's fields", "MODULE"},
        {"version", 0, FLAG(o->version), "Show the version"},
        {"core", 0, FLAG(core), "As in darktable-cli, may precede the next three"},
        {"conf", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->conf, "Override a key of darktablerc",
         "KEY=VALUE"},
        {"disable-opencl", 0, FLAG(disable_opencl), "The same as --device cpu"},
        {"debug", 'd', CALLBACK(on_debug), "Report on perf, pipe, opencl or all", "TOPIC"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->arguments},
        {0},
    };
    o->changes = g_array_new(FALSE, FALSE, sizeof(change));
    g_array_set_clear_func(o->changes, clear_change);

    g_autoptr(GOptionContext) parser = g_option_context_new("INPUT [SIDECAR.xmp] OUTPUT");
    g_option_context_set_summary(
        parser, "Develops a raw photo or a picture into a .jpg, .png, .tif or .pfm file.\n"
                "Without a SIDECAR it uses INPUT.xmp, or else the default edit.");
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, o, NULL);
    g_option_group_add_entries(group, entries);
    g_option_context_set_main_group(parser, group);
    g_auto(GStrv) copy = g_strdupv(argv);
    if (!g_option_context_parse_strv(parser, &copy, error))
        return FALSE;

    o->settings.device = disable_opencl ? "cpu" : o->device;
    o->settings.vectors = o->vectors;
    o->settings.conf = (const char *const *)o->conf;
    return take_files(o, error);
}

void options_clear(options *o)
{
    g_clear_pointer(&o->changes, g_array_unref);
    g_strfreev(o->arguments);
    g_free(o->describe);
    g_free(o->write_sidecar);
    g_free(o->style);
    g_strfreev(o->conf);
    g_free(o->device);
    g_free(o->vectors);
}
