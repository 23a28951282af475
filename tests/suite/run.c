/* One case: render it on each path, and judge the pictures. */
#include <glib/gstdio.h>
#include <string.h>

#include "metol/error.h"
#include "pictures.h"
#include "suite.h"

enum {
    FRAME = 10
}; /* pixels along the edges, where algorithms may differ */
/* Another maths library may round the sample or a table differently, and so a rare pixel. */
#define OWN_MEAN_LIMIT 0.002

static gboolean execute(const char *program, const test_case *c, const char *output,
                        const char *const *more, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, c->raw, c->sidecar, output, NULL);
    g_strv_builder_addv(builder, (const char **)c->options);
    g_strv_builder_addv(builder, (const char **)more);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autofree char *said = NULL;
    int status;
    if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                      NULL, NULL, &said, &status, error))
        return FALSE;
    g_autoptr(GError) cause = NULL;
    /* After a fallback, the picture says nothing about the device. */
    if (g_spawn_check_wait_status(status, &cause) && !strstr(said, "using the CPU"))
        return TRUE;
    return mt_fail(error, MT_ERROR_INPUT, "%s", *g_strstrip(said) ? said : cause->message);
}

static gboolean render(const suite *s, const test_case *c, const char *const *how,
                       mt_picture *picture, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s.pfm", s->scratch, c->name);
    const gboolean done =
        execute(s->cli, c, path, how, error) && mt_picture_read(path, picture, error);
    g_unlink(path);
    return done;
}

/* darktable locks its configuration, so each thread has one, and keeps it warm. */
static gboolean render_in_darktable(const suite *s, const test_case *c, GError **error)
{
    g_autofree char *folder =
        g_strdup_printf("%s/darktable-%p", s->scratch, (void *)g_thread_self());
    const char *const core[] = {"--configdir",      folder, "--cachedir", folder,
                                "--disable-opencl", NULL};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "--apply-custom-presets", "false", NULL);
    g_strv_builder_addv(builder, (const char **)c->options);
    if (!g_strv_contains((const char *const *)c->options, "--core"))
        g_strv_builder_add(builder, "--core");
    g_auto(GStrv) options = g_strv_builder_end(builder);
    test_case theirs = *c;
    theirs.options = options;
    return execute(s->darktable, &theirs, c->expected, core, error);
}

static gboolean check_tiling(const suite *s, test_case *c, const mt_pixels *cpu, GError **error)
{
    /* Scalar code is for the project's own pictures, which are small. */
    const char *const how[] = {"--device=cpu", "--threads=3", "--tile-size=101",
                               c->mean_limit ? NULL : "--vectors=generic", NULL};
    g_auto(mt_picture) tiled = {0};
    if (!render(s, c, how, &tiled, error))
        return FALSE;
    const gint64 count = picture_count_differences(cpu, &tiled.pixels);
    return count == 0 ||
           mt_fail(error, MT_ERROR_INPUT,
                   "%" G_GINT64_FORMAT " pixels change with the threads, tiles or vectors", count);
}

static gboolean check_device(const suite *s, test_case *c, const mt_pixels *cpu, GError **error)
{
    g_auto(mt_picture) gpu = {0};
    g_auto(difference_map) map = {0};
    if (!render(s, c, (const char *const[]){"--device", s->device, NULL}, &gpu, error) ||
        !difference_map_init(&map, cpu, &gpu.pixels, 1, error))
        return FALSE;
    const gint64 count = picture_count_differences(cpu, &gpu.pixels);
    const difference_report report = difference_summarise(&map, 0);
    g_string_append_printf(c->log,
                           "      CPU & GPU version differ by %" G_GINT64_FORMAT " pixels\n"
                           "      CPU vs. GPU report :\n",
                           count);
    difference_print(c->log, &report);
    if (s->exact ? count == 0 : report.max <= INEXACT_DEVICE_LIMIT)
        return TRUE;
    return mt_fail(error, MT_ERROR_INPUT,
                   "%" G_GINT64_FORMAT " pixels differ on the GPU, by up to dE %.3f", count,
                   report.max);
}

static gboolean keep_pictures(const suite *s, test_case *c, const mt_pixels *expected,
                              const mt_pixels *current, const difference_map *map, GError **error)
{
    g_autofree char *expected_path = g_strdup_printf("%s/%s.expected.png", s->reports, c->name);
    g_autofree char *current_path = g_strdup_printf("%s/%s.current.png", s->reports, c->name);
    g_autofree char *map_path = g_strdup_printf("%s/%s.difference.png", s->reports, c->name);
    c->has_pictures = picture_write(expected, expected_path, error) &&
                      picture_write(current, current_path, error) &&
                      difference_write_picture(map, map_path, error);
    return c->has_pictures;
}

static gboolean judge(const test_case *c, GError **error)
{
    const difference_report *r = &c->against_expected;
    const double mean_limit = c->mean_limit ? c->mean_limit : OWN_MEAN_LIMIT;
    if (!(r->mean <= mean_limit))
        return mt_fail(error, MT_ERROR_INPUT, "mean dE %.4f is above %g", r->mean, mean_limit);
    if (r->above_tolerance > (c->mean_limit ? 1 : 0))
        return mt_fail(error, MT_ERROR_INPUT, "%.3f %% of the pixels are above the tolerance",
                       r->above_tolerance);
    if (c->block == 1 && r->frame_mean > DELTA_E_TOLERANCE)
        return mt_fail(error, MT_ERROR_INPUT, "mean dE %.3f in the frame is above the tolerance",
                       r->frame_mean);
    return TRUE;
}

static gboolean check_expected(const suite *s, test_case *c, const mt_pixels *cpu, GError **error)
{
    g_auto(mt_picture) current = {0};
    g_auto(mt_picture) expected = {0};
    g_auto(difference_map) map = {0};
    if (!picture_quantise(cpu, &current, error) ||
        (s->update && !picture_write(&current.pixels, c->expected, error)) ||
        !mt_picture_read(c->expected, &expected, error) ||
        !difference_map_init(&map, &expected.pixels, &current.pixels, c->block, error))
        return FALSE;
    c->against_expected =
        difference_summarise(&map, c->mean_limit ? (FRAME + c->block - 1) / c->block : 0);
    g_string_append(c->log, "      Expected CPU vs. current CPU report :\n");
    difference_print(c->log, &c->against_expected);
    return keep_pictures(s, c, &expected.pixels, &current.pixels, &map, error) && judge(c, error);
}

static void conclude(test_case *c, verdict result, const char *reason)
{
    c->verdict = result;
    c->reason = g_utf8_make_valid(reason, -1);
}

static void check(const suite *s, test_case *c)
{
    g_autoptr(GError) error = NULL;
    if (c->changes) {
        g_string_append_printf(c->log, "     %s\n", c->changes);
        if (!render_in_darktable(s, c, &error) || !g_file_test(c->expected, G_FILE_TEST_EXISTS)) {
            conclude(c, SKIPPED, "darktable does not render this edit");
            return;
        }
    }
    g_auto(mt_picture) cpu = {0};
    if (!render(s, c, (const char *const[]){"--device", "cpu", "--threads", "1", NULL}, &cpu,
                &error)) {
        conclude(c, c->is_known_gap ? KNOWN_GAP : FAILED, error->message);
        return;
    }
    /* No gap excuses a difference between the paths. */
    const gboolean paths_agree = check_tiling(s, c, &cpu.pixels, &error) &&
                                 (!s->device || check_device(s, c, &cpu.pixels, &error));
    const gboolean as_expected = check_expected(s, c, &cpu.pixels, paths_agree ? &error : NULL);
    if (!paths_agree || !as_expected)
        conclude(c, paths_agree && c->is_known_gap ? KNOWN_GAP : FAILED, error->message);
    else if (c->is_known_gap)
        conclude(c, FAILED, "it passes, so take it off the list of known gaps");
}

void run_case(const suite *s, test_case *c)
{
    const gint64 start = g_get_monotonic_time();
    check(s, c);
    c->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}
