#include "options.h"

#include <string.h>

#include "arguments.h"

static void clear_change(void *data)
{
    change *c = data;
    g_free(c->module);
    g_free(c->field);
    g_free(c->value);
}

static void add_setting(options *o, const char *module, const char *field, const char *value)
{
    const change c = {.kind = CHANGE_SET,
                      .module = g_strdup(module),
                      .field = g_strdup(field),
                      .value = g_strdup(value)};
    g_array_append_val(o->changes, c);
}

static void add_profile_part(options *o, mt_profile_part part, const char *value)
{
    const change c = {.kind = CHANGE_PROFILE, .part = part, .value = g_strdup(value)};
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

static gboolean on_auto(const char *option G_GNUC_UNUSED, const char *value, void *data,
                        GError **error)
{
    g_auto(GStrv) sides = g_strsplit(value, "=", 2);
    g_auto(GStrv) names = g_strsplit(sides[0] ? sides[0] : "", ".", 2);
    g_auto(GStrv) numbers = g_strsplit(names[0] && sides[1] ? sides[1] : "0,0,1,1", ",", -1);
    double edges[4];
    gboolean is_sound = names[0] && g_strv_length(numbers) == G_N_ELEMENTS(edges);
    for (gsize i = 0; is_sound && i < G_N_ELEMENTS(edges); i++) {
        char *end;
        edges[i] = g_ascii_strtod(numbers[i], &end);
        is_sound = end != numbers[i] && !*end;
    }
    if (!is_sound || !(edges[0] < edges[2] && edges[1] < edges[3]))
        return refuse(error, "--auto takes MODULE[.PICKER][=LEFT,TOP,RIGHT,BOTTOM], not '%s'",
                      value);
    const change c = {.kind = CHANGE_PICK,
                      .module = g_strdup(names[0]),
                      .field = g_strdup(names[1]),
                      .area = {edges[0], edges[1], edges[2], edges[3]}};
    g_array_append_val(((options *)data)->changes, c);
    return TRUE;
}

static gboolean on_profile(const char *option, const char *value, void *data,
                           GError **error G_GNUC_UNUSED)
{
    options *o = data;
    g_autofree char *name = g_ascii_strdown(value, -1);
    if (g_str_equal(option, "--icc-file")) {
        o->has_icc_file = TRUE;
        add_profile_part(o, MT_OUTPUT_FILE, value);
        if (!o->as_darktable) /* which waits for --icc-type FILE */
            add_profile_part(o, MT_OUTPUT_TYPE, "file");
    } else if (!g_str_equal(name, "none")) {
        add_profile_part(o, g_str_equal(option, "--icc-intent") ? MT_OUTPUT_INTENT : MT_OUTPUT_TYPE,
                         name);
    }
    return TRUE;
}

/* An option that is named like a key of an export preset. Without a value it is a switch. */
static gboolean on_key(const char *option, const char *value, void *data, GError **error)
{
    const options *o = data;
    const char *key = option + strlen("--"), *earlier = g_hash_table_lookup(o->export_keys, key);
    g_autofree char *whole = earlier && g_str_equal(key, "omit")
                                 ? g_strconcat(earlier, ",", value, NULL)
                                 : g_strdup(value ? value : "true");
    if (!*whole && !g_str_equal(key, "watermark"))
        return refuse(error, "%s needs a value", option);
    g_autoptr(mt_export_preset) trial = mt_export_preset_new();
    if (!mt_export_preset_set(trial, key, whole, error)) {
        g_prefix_error(error, "--");
        return FALSE;
    }
    g_hash_table_insert(o->export_keys, g_strdup(key), g_steal_pointer(&whole));
    return TRUE;
}

static gboolean on_truth(const char *option, const char *value, void *data, GError **error)
{
    options *o = data;
    const gboolean yes = g_str_equal(value, "1") || g_ascii_strcasecmp(value, "true") == 0;
    if (!yes && !g_str_equal(value, "0") && g_ascii_strcasecmp(value, "false") != 0)
        return refuse(error, "%s takes true, false, 1 or 0, not '%s'", option, value);
    if (g_str_equal(option, "--export_masks"))
        option = "--masks";
    if (!g_str_equal(option, "--apply-custom-presets"))
        return on_key(option, yes ? "true" : "false", o, error);
    o->settings.automatic_presets = yes;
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
        {"--width", &o->width, 0, G_MAXINT},
        {"--height", &o->height, 0, G_MAXINT},
        {"--threads", &o->settings.threads, 1, 1024},
        {"-t", &o->settings.threads, 1, 1024},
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

static gboolean on_shard(const char *option, const char *value, void *data, GError **error)
{
    options *o = data;
    g_auto(GStrv) parts = g_strsplit(value, "/", 2);
    gint64 shard, shards;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_signed(parts[1], 10, 1, G_MAXINT, &shards, NULL) ||
        !g_ascii_string_to_signed(parts[0], 10, 1, shards, &shard, NULL))
        return refuse(error, "%s takes K/N with K from 1 to N, not '%s'", option, value);
    o->shard = (int)shard - 1;
    o->shards = (int)shards;
    return TRUE;
}

/* 0 if there is no such key. The list ends with a key of that value. */
static guint flag_named(const GDebugKey *keys, const char *name)
{
    while (keys->value && !g_str_equal(keys->key, name))
        keys++;
    return keys->value;
}

/* N is at least that many. */
static gboolean on_stars(const char *option, const char *value, void *data, GError **error)
{
    if (!g_regex_match_simple("^[0-5](-[0-5])?\\z", value, G_REGEX_RAW, 0) ||
        (value[1] && value[2] < value[0]))
        return refuse(error, "%s takes 0 to 5, or a range such as 1-3, not '%s'", option, value);
    selection *s = &((options *)data)->selection;
    s->has_stars = TRUE;
    s->least_stars = value[0] - '0';
    s->most_stars = value[1] ? value[2] - '0' : G_MAXINT;
    return TRUE;
}

static gboolean on_label(const char *option, const char *value, void *data, GError **error)
{
    g_auto(GStrv) names = g_strsplit(*value ? value : ",", ",", -1);
    for (char **name = names; *name; name++) {
        unsigned label = 1;
        while (label != NO_LABEL && g_ascii_strcasecmp(*name, mt_label_name(label)) != 0)
            label <<= 1;
        if (label == NO_LABEL && g_ascii_strcasecmp(*name, "none") != 0)
            return refuse(error, "%s takes red, yellow, green, blue, purple or none, not '%s'",
                          option, *name);
        ((options *)data)->selection.labels |= label;
    }
    return TRUE;
}

static gboolean on_versions(const char *option, const char *value, void *data, GError **error)
{
    gint64 number = g_str_equal(value, "all") ? VERSIONS_ALL : VERSIONS_FIRST;
    if (number != VERSIONS_ALL && !g_str_equal(value, "first") &&
        !g_ascii_string_to_signed(value, 10, 0, G_MAXINT, &number, NULL))
        return refuse(error, "%s takes all, first or a number, not '%s'", option, value);
    ((options *)data)->selection.versions = (int)number;
    return TRUE;
}

/* darktable has many more topics, on which Metol has nothing to say. */
static gboolean on_debug(const char *option, const char *value, void *data, GError **error)
{
    static const GDebugKey topics[] = {{"perf", MT_LOG_PERF},
                                       {"pipe", MT_LOG_PIPE},
                                       {"opencl", MT_LOG_OPENCL},
                                       {"all", MT_LOG_PERF | MT_LOG_PIPE | MT_LOG_OPENCL},
                                       {0}};
    options *o = data;
    o->settings.log_topics |= flag_named(topics, value);
    return flag_named(topics, value) || o->is_in_core ||
           refuse(error, "%s takes perf, pipe, opencl or all, not '%s'", option, value);
}

static gboolean ignore(const char *option G_GNUC_UNUSED, const char *value G_GNUC_UNUSED,
                       void *data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

/* Values are taken as the bytes that they are, whatever the locale. */
#define CALLBACK(function) G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, (void *)(function)
#define SWITCH(function) G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, (void *)(function)
#define FLAG(variable) 0, G_OPTION_ARG_NONE, &(variable)
#define TEXT(variable) 0, G_OPTION_ARG_FILENAME, &(variable)
#define TEXTS(variable) 0, G_OPTION_ARG_FILENAME_ARRAY, &(variable)

static GOptionGroup *own_group(options *o)
{
    const GOptionEntry entries[] = {
        {"width", 0, CALLBACK(on_number), "Fit the picture to this width", "PIXELS"},
        {"height", 0, CALLBACK(on_number), "Fit the picture to this height", "PIXELS"},
        {"size", 0, TEXTS(o->sizes), "Such as 2048, 1920x1080 or 15x10cm; may be repeated", "SIZE"},
        {"resolution", 0, CALLBACK(on_key), "Pixels per inch (default 300)", "PPI"},
        {"hq", 0, CALLBACK(on_truth), "Scale last (default), or first, which is faster", "BOOL"},
        {"draft", 0, SWITCH(on_key), "Read a small picture straight off the mosaic"},
        {"upscale", 0, CALLBACK(on_truth), "Let the picture grow to fit", "BOOL"},
        {"sharpen", 0, CALLBACK(on_key), "After scaling: none, low, standard or high", "AMOUNT"},
        {"watermark", 0, CALLBACK(on_key), "Text with variables, or an .svg or .png", "MARK"},
        {"icc-type", 0, CALLBACK(on_profile), "Output profile; see --describe colorout", "NAME"},
        {"icc-file", 0, CALLBACK(on_profile), "Output profile from a file", "FILE"},
        {"icc-intent", 0, CALLBACK(on_profile), "Rendering intent", "NAME"},
        {"out-ext", 0, TEXT(o->out_ext), "The format, where OUTPUT names none", "EXTENSION"},
        {"bpp", 0, CALLBACK(on_key), "Bits per channel; see --list-formats", "BITS"},
        {"quality", 0, CALLBACK(on_key), "Of a lossy format (default 95)", "1..100"},
        {"chroma", 0, CALLBACK(on_key), "Subsampling: 444 (default), 422, 420 or 440", "KIND"},
        {"compress", 0, SWITCH(on_key), "Deflate a TIFF"},
        {"grey", 0, SWITCH(on_key), "Write one channel"},
        {"half", 0, SWITCH(on_key), "Write 16-bit floats"},
        {"hdr", 0, SWITCH(on_key), "With highlights above white: a gain map, PQ or floats"},
        {"hdr-peak", 0, CALLBACK(on_key), "How bright they get (default 1000)", "NITS"},
        {"omit", 0, CALLBACK(on_key), "Leave out location, edit, exif, descriptions or all",
         "PARTS"},
        {"overwrite", 0, SWITCH(on_key), "Replace OUTPUT instead of writing NAME_01"},
        {"export-preset", 0, TEXTS(o->export_presets), "One of the editor's; may be repeated",
         "NAME"},

        {"sidecar", 0, TEXT(o->sidecar), "One edit for all inputs", "FILE"},
        {"set", 0, CALLBACK(on_change), "Change a field, and switch its module on",
         "MODULE.FIELD=VALUE"},
        {"auto", 0, CALLBACK(on_auto), "Set a module by measuring the picture, or an area of it",
         "MODULE[.PICKER][=AREA]"},
        {"enable", 0, CALLBACK(on_change), "Switch a module on", "MODULE"},
        {"disable", 0, CALLBACK(on_change), "Switch a module off", "MODULE"},
        {"style", 0, TEXT(o->style), "Add a darktable style", "PATH|NAME"},
        {"style-overwrite", 0, FLAG(o->style_overwrite), "Let the style replace the edit"},
        {"print-edit", 0, FLAG(o->print_edit), "Print the edit as JSON; needs no OUTPUT"},
        {"write-sidecar", 0, TEXT(o->write_sidecar), "Store the edit as a sidecar", "PATH"},
        {"bare", 0, FLAG(o->bare), "Run only the modules named here, on the file's own values"},
        {"allow-missing", 0, FLAG(o->settings.allow_missing), "Only warn of what Metol lacks"},

        {"recursive", 'r', FLAG(o->recursive), "Also take the folders within a folder"},
        {"stars", 0, CALLBACK(on_stars), "Only photos with at least N stars, or N to M", "N[-M]"},
        {"label", 0, CALLBACK(on_label), "Only photos with one of these labels", "COLOURS"},
        {"skip-rejected", 0, FLAG(o->selection.skip_rejected), "Pass over rejected photos"},
        {"prefer-raw", 0, FLAG(o->selection.prefer_raw), "Pass over the JPEG beside a raw"},
        {"versions", 0, CALLBACK(on_versions), "Of each photo: all, first or a number", "WHICH"},
        {"skip-existing", 0, FLAG(o->skip_existing), "Pass over photos that have been exported"},
        {"update", 0, FLAG(o->update), "The same, unless the sidecar has changed since"},
        {"shard", 0, CALLBACK(on_shard), "Take every Nth photo, from the Kth", "K/N"},
        {"json", 0, FLAG(o->json), "Print a line of JSON for each output"},
        {"verbose", 0, FLAG(o->verbose), "Name each output and its modules"},

        {"device", 0, TEXT(o->device), "auto (default), cpu, opencl or opencl:N", "DEVICE"},
        {"threads", 't', CALLBACK(on_number), "Threads (default: one per core)", "N"},
        {"memory", 0, CALLBACK(on_number), "Memory budget", "MB"},
        {"tile-size", 0, CALLBACK(on_number), "Side of a tile (default: automatic)", "PIXELS"},
        {"vectors", 0, TEXT(o->vectors), "generic, avx2 or avx512 (default: the widest)", "NAME"},
        {"debug", 'd', CALLBACK(on_debug), "Report on perf, pipe, opencl or all", "TOPIC"},

        {"list-devices", 0, FLAG(o->list_devices), "List the devices"},
        {"list-formats", 0, FLAG(o->list_formats), "List the output formats"},
        {"list-modules", 0, FLAG(o->list_modules), "List the modules"},
        {"describe", 0, TEXT(o->describe), "List a module's fields", "MODULE"},
        {"version", 'v', FLAG(o->version), "Show the version"},
        {G_OPTION_REMAINING, 0, TEXTS(o->arguments)},
        {0},
    };
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, o, NULL);
    g_option_group_add_entries(group, entries);
    return group;
}

static GOptionGroup *darktable_group(options *o)
{
    const GOptionEntry entries[] = {
        {"import", 0, TEXTS(o->inputs), "An input, in place of INPUT; may be repeated", "PATH"},
        {"apply-custom-presets", 0, CALLBACK(on_truth), "Automatic ones (default: true)", "BOOL"},
        {"export_masks", 0, CALLBACK(on_truth), "As layers of a TIFF or OpenEXR", "BOOL"},
        {"core", 0, FLAG(o->is_in_core), "May precede the rest"},
        {"conf", 0, TEXTS(o->conf), "Override a key of darktablerc", "KEY=VALUE"},
        {"configdir", 0, TEXT(o->config_dir), "In place of ~/.config/darktable", "FOLDER"},
        {"disable-opencl", 0, FLAG(o->disable_opencl), "The same as --device cpu"},
        {"disable-pipecache", 0, SWITCH(ignore), "Ignored"},
        {"library", 0, TEXT(o->library), "Has the edits of photos without one in a sidecar",
         "FILE"},
        {"cachedir", 0, CALLBACK(ignore), "Ignored", "FOLDER"},
        {"datadir", 0, CALLBACK(ignore), "Ignored", "FOLDER"},
        {"localedir", 0, CALLBACK(ignore), "Ignored", "FOLDER"},
        {"moduledir", 0, CALLBACK(ignore), "Ignored", "FOLDER"},
        {"tmpdir", 0, CALLBACK(ignore), "Ignored", "FOLDER"},
        {0},
    };
    GOptionGroup *group = g_option_group_new(
        "darktable", "Options of darktable-cli:", "Show the options of darktable-cli", o, NULL);
    g_option_group_add_entries(group, entries);
    return group;
}

gboolean options_parse(options *o, char **argv, GError **error)
{
    g_autofree char *name = g_path_get_basename(argv[0] ? argv[0] : "");
    o->as_darktable = g_str_equal(name, "darktable-cli");
    o->settings.automatic_presets = TRUE;
    o->selection.versions = VERSIONS_THAT_SUIT;
    o->export_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    o->shards = 1;
    o->changes = g_array_new(FALSE, FALSE, sizeof(change));
    g_array_set_clear_func(o->changes, clear_change);

    g_autoptr(GOptionContext) parser = g_option_context_new("INPUT [SIDECAR.xmp] OUTPUT");
    g_option_context_set_summary(
        parser, "Develops a raw photo or a picture, with INPUT.xmp or else the default edit.\n"
                "Several inputs, or folders of them, go to a folder or to a name with\n"
                "variables, such as 'web/$(FILE_NAME).jpg'. - is standard input or output.");
    g_option_context_set_main_group(parser, own_group(o));
    g_option_context_add_group(parser, darktable_group(o));
    g_auto(GStrv) copy = g_strdupv(argv);
    if (!g_option_context_parse_strv(parser, &copy, error))
        return FALSE;

    o->settings.device = o->disable_opencl ? "cpu" : o->device;
    o->settings.vectors = o->vectors;
    o->settings.conf = (const char *const *)o->conf;
    o->settings.config_dir = o->config_dir;
    if (o->as_darktable && !(o->width && o->height)) /* a free side is at most the picture's own */
        g_hash_table_remove(o->export_keys, "upscale");
    o->skip_existing |= o->update;
    if (o->skip_existing && g_hash_table_contains(o->export_keys, "overwrite"))
        return refuse(error, "%s and --overwrite exclude each other",
                      o->update ? "--update" : "--skip-existing");
    if (g_hash_table_contains(o->export_keys, "hdr-peak"))
        on_key("--hdr", NULL, o, NULL);
    if (o->sizes && (o->width || o->height))
        return refuse(error, "--size takes the place of --width and --height");
    return arguments_take(o, error);
}

void options_clear(options *o)
{
    g_clear_pointer(&o->changes, g_array_unref);
    g_clear_pointer(&o->export_keys, g_hash_table_unref);
    g_strfreev(o->export_presets);
    g_strfreev(o->sizes);
    g_strfreev(o->inputs);
    g_strfreev(o->arguments);
    g_strfreev(o->conf);
    char *const texts[] = {o->sidecar,       o->output,   o->extension, o->style,
                           o->write_sidecar, o->describe, o->device,    o->vectors,
                           o->config_dir,    o->out_ext,  o->library};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
