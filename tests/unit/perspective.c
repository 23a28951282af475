/* Automatic perspective, on a building that a tilted pinhole camera photographs. */
#include <math.h>

#include "metol/measuring.h"
#include "rig.h"
#include "scene.h"

enum {
    WIDTH = 900,
    HEIGHT = 600,
    FOCAL = 800, /* in pixels */
};
#define DEGREE (G_PI / 180)
#define TOLERANCE 0.2 /* degrees */

typedef struct {
    double pitch, yaw, roll; /* in degrees */
    const char *picker;
    int orientation; /* Exif's, in which the edit shows the photo */
} shot;

static void turn(double *a, double *b, double degrees)
{
    const double old = *a, angle = degrees * DEGREE;
    *a = old * cos(angle) - *b * sin(angle);
    *b = old * sin(angle) + *b * cos(angle);
}

/* The facade stands at a distance of 1. */
static mt_point on_facade(const shot *s, mt_point pixel)
{
    double x = pixel.x - WIDTH / 2.0, y = pixel.y - HEIGHT / 2.0, z = FOCAL;
    turn(&x, &y, s->roll);
    turn(&y, &z, s->pitch);
    turn(&x, &z, s->yaw);
    return (mt_point){x / z, y / z};
}

static mt_point in_photo(const shot *s, mt_point place)
{
    double x = place.x, y = place.y, z = 1;
    turn(&x, &z, -s->yaw);
    turn(&y, &z, -s->pitch);
    turn(&x, &y, -s->roll);
    return (mt_point){WIDTH / 2.0 + FOCAL * x / z, HEIGHT / 2.0 + FOCAL * y / z};
}

/* Windows in a wall, with two slanted cables that a fit must pass over. */
static float facade_at(mt_point at)
{
    const double column = at.x * 9, storey = at.y * 7;
    const gboolean is_window = column - floor(column) < 0.55 && storey - floor(storey) < 0.65;
    if (fabs(at.x + 0.2 * at.y - 0.1) < 0.003 || fabs(at.y - 0.15 * at.x) < 0.003)
        return 0.9f;
    return is_window ? 0.03f + 0.1f * scene_hash((int)floor(column), (int)floor(storey)) : 0.4f;
}

static mt_photo *photograph(mt_context *context, const shot *s)
{
    g_autofree float *rgb = g_new(float, (gsize)3 * WIDTH * HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            float value = 0.03f * scene_hash(x, y);
            for (int k = 0; k < 4; k++)
                value += facade_at(on_facade(
                             s, (mt_point){x + 0.25 + 0.5 * (k & 1), y + 0.25 + 0.5 * (k >> 1)})) /
                         4;
            for (int c = 0; c < 3; c++)
                rgb[3 * (y * WIDTH + x) + c] = value;
        }
    const mt_pixels pixels = {.data = rgb,
                              .type = MT_SAMPLE_FLOAT,
                              .channels = 3,
                              .width = WIDTH,
                              .height = HEIGHT,
                              .stride = 3 * sizeof(float) * WIDTH};
    return mt_photo_new(context, &pixels, NULL, NULL);
}

static mt_point share_of(const shot *s, mt_point place)
{
    const mt_point pixel = in_photo(s, place);
    return (mt_point){pixel.x / WIDTH, pixel.y / HEIGHT};
}

/* A line of the facade through a pixel of the photo, in shares of the sensor. */
static void line_through(const shot *s, mt_point pixel, gboolean is_upright, mt_point ends[2])
{
    const mt_point at = on_facade(s, pixel), half = {0.15 * !is_upright, 0.15 * is_upright};
    ends[0] = share_of(s, (mt_point){at.x - half.x, at.y - half.y});
    ends[1] = share_of(s, (mt_point){at.x + half.x, at.y + half.y});
}

/* The most degrees by which such lines are off, from one edge of the picture to the other. */
static double worst_slant(const mt_pipe *pipe, const shot *s, gboolean is_upright)
{
    double worst = 0;
    for (int i = 1; i < 10; i++) {
        mt_point ends[2];
        line_through(s, (mt_point){WIDTH * i / 10.0, HEIGHT * i / 10.0}, is_upright, ends);
        const mt_point a = mt_pipe_from_sensor(pipe, ends[0]),
                       b = mt_pipe_from_sensor(pipe, ends[1]);
        worst = fmax(worst, fabs(remainder(atan2(b.y - a.y, b.x - a.x) / DEGREE, 90)));
    }
    return worst;
}

static void assert_corrects(mt_context *context, const mt_photo *photo, const shot *s,
                            const mt_pick *pick)
{
    g_autoptr(mt_edit) edit = mt_edit_new(context, photo, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_true(mt_edit_set_orientation(edit, s->orientation, NULL));
    mt_edit_pick(edit, "ashift", pick, &error);
    g_assert_no_error(error);
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, NULL);
    const double upright = s->yaw != 0 && s->pitch == 0 ? 0 : worst_slant(pipe, s, TRUE);
    const double level = s->pitch != 0 && s->yaw == 0 ? 0 : worst_slant(pipe, s, FALSE);
    g_test_message("%s lines: off by %.3f° and %.3f°", pick->lines ? "drawn" : "found", upright,
                   level);
    g_assert_cmpfloat(fmax(upright, level), <, TOLERANCE);
}

static void test_shot(const void *data)
{
    const shot *s = data;
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.device = "cpu"});
    g_autoptr(mt_photo) photo = photograph(context, s);
    assert_corrects(context, photo, s, &(mt_pick){.picker = s->picker});

    mt_point lines[4][2];
    for (int i = 0; i < 4; i++) {
        const double share = i % 2 ? 0.7 : 0.3;
        line_through(s, (mt_point){WIDTH * share, HEIGHT * share}, i < 2, lines[i]);
    }
    assert_corrects(
        context, photo, s,
        &(mt_pick){.picker = s->picker, .lines = (const mt_point(*)[2])lines, .line_count = 4});
}

int main(int argc, char **argv)
{
    static const shot shots[] = {
        {.roll = -3.7, .picker = "level", .orientation = 1},
        {.pitch = 12, .roll = 2.3, .picker = "vertical", .orientation = 1},
        {.pitch = -25, .roll = -1, .picker = "vertical", .orientation = 2},
        {.pitch = 15, .roll = 4, .picker = "horizontal", .orientation = 6},
        {.yaw = 14, .roll = -2, .picker = "horizontal", .orientation = 1},
        {.pitch = 10, .yaw = -12, .roll = 1.5, .picker = "both", .orientation = 1},
        {.pitch = 20, .yaw = 22, .roll = -3, .picker = "both", .orientation = 8},
    };
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(shots); i++) {
        g_autofree char *path = g_strdup_printf("/perspective/%zu-%s", i, shots[i].picker);
        g_test_add_data_func(path, &shots[i], test_shot);
    }
    return g_test_run();
}
