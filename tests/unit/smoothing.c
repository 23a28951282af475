/* The shared smoothing filters against their definitions, in doubles. */
#include "edit/edit.h"
#include "metol/colour.h"
#include "rig.h"

enum {
    WIDTH = 71,
    HEIGHT = 53
};

typedef double (*reference)(const mt_photo *photo, int radius, int x, int y);

static double green_at(const mt_photo *photo, int x, int y)
{
    return rig_photo_at(photo, CLAMP(x, 0, WIDTH - 1), CLAMP(y, 0, HEIGHT - 1))[1];
}

static mt_rect window_at(int radius, int x, int y)
{
    return mt_rect_intersect(mt_rect_grow((mt_rect){x, y, 1, 1}, radius, radius),
                             (mt_rect){0, 0, WIDTH, HEIGHT});
}

static double fold(const mt_photo *photo, mt_rect window, double (*combine)(double, double),
                   double result)
{
    MT_FOR_EACH_ROW (window, y)
        for (int x = window.x; x < window.x + window.width; x++)
            result = combine(result, green_at(photo, x, y));
    return result;
}

static double add(double a, double b)
{
    return a + b;
}

static double mean(const mt_photo *photo, int radius, int x, int y)
{
    const mt_rect window = window_at(radius, x, y);
    return fold(photo, window, add, 0) / (window.width * window.height);
}

static double least(const mt_photo *photo, int radius, int x, int y)
{
    return fold(photo, window_at(radius, x, y), fmin, INFINITY);
}

static double greatest(const mt_photo *photo, int radius, int x, int y)
{
    return fold(photo, window_at(radius, x, y), fmax, -INFINITY);
}

static double convolve(const mt_photo *photo, int sigma, int x, int y, gboolean is_deriche)
{
    const int reach = 8 * sigma;
    g_autofree double *weights = g_new(double, reach + 1);
    for (int i = 0; i <= reach; i++) {
        const double t = (double)i / sigma;
        weights[i] = is_deriche ? (1 + 1.695 * t) * exp(-1.695 * t) : exp(-t * t / 2);
    }
    double sum = 0, total = 0;
    for (int j = -reach; j <= reach; j++)
        for (int i = -reach; i <= reach; i++) {
            sum += weights[ABS(i)] * weights[ABS(j)] * green_at(photo, x + i, y + j);
            total += weights[ABS(i)] * weights[ABS(j)];
        }
    return sum / total;
}

static double gaussian(const mt_photo *photo, int sigma, int x, int y)
{
    return convolve(photo, sigma, x, y, FALSE);
}

static double deriche(const mt_photo *photo, int sigma, int x, int y)
{
    return convolve(photo, sigma, x, y, TRUE);
}

/* What the fit in one window says of a colour. */
static double predict(const mt_photo *photo, mt_rect window, const float *colour)
{
    const double count = window.width * window.height, epsilon = 0.25 / 100;
    mt_vector means = {0}, with_green;
    mt_matrix covariance = {0};
    MT_FOR_EACH_ROW (window, y)
        for (int x = window.x; x < window.x + window.width; x++) {
            const float *g = rig_photo_at(photo, x, y);
            for (int i = 0; i < 9; i++)
                covariance.m[i / 3][i % 3] += (double)g[i / 3] * g[i % 3] / count;
            for (int c = 0; c < 3; c++)
                means.v[c] += g[c] / count;
        }
    for (int i = 0; i < 9; i++)
        covariance.m[i / 3][i % 3] -= means.v[i / 3] * means.v[i % 3];
    for (int c = 0; c < 3; c++)
        with_green.v[c] = covariance.m[c][1];
    for (int i = 0; i < 9; i++) /* scaled, so that it does not pass for singular */
        covariance.m[i / 3][i % 3] = (covariance.m[i / 3][i % 3] / epsilon) + (i / 3 == i % 3);
    const mt_vector slope = mt_matrix_apply(mt_matrix_inverse(covariance), with_green);
    double result = means.v[1];
    for (int c = 0; c < 3; c++)
        result += slope.v[c] / epsilon * (colour[c] - means.v[c]);
    return result;
}

static double guided(const mt_photo *photo, int radius, int x, int y)
{
    const mt_rect window = window_at(radius, x, y);
    double sum = 0;
    MT_FOR_EACH_ROW (window, j)
        for (int i = window.x; i < window.x + window.width; i++)
            sum += predict(photo, window_at(radius, i, j), rig_photo_at(photo, x, y));
    return sum / (window.width * window.height);
}

typedef struct {
    const char *filter;
    reference expected;
    int radius;
    double tolerance;
} example;

static void test_filter(const void *data)
{
    const example *e = data;
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.tile_size = 30});
    g_autoptr(mt_photo) photo = rig_photo_new(RIG_RGB, WIDTH, HEIGHT, rng);
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    g_autofree char *radius = g_strdup_printf("%d", e->radius);
    g_assert_true(mt_edit_set(edit, "smooth", "filter", e->filter, NULL) &&
                  mt_edit_set(edit, "smooth", "radius", radius, NULL));
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, NULL);
    g_auto(mt_picture) picture = rig_render(pipe, rig_frame(pipe));
    for (int y = 0; y < HEIGHT; y += 13)
        for (int x = 0; x < WIDTH; x += 7)
            g_assert_cmpfloat_with_epsilon(((float *)mt_pixels_at(&picture.pixels, x, y))[1],
                                           e->expected(photo, e->radius, x, y), e->tolerance);
}

int main(int argc, char **argv)
{
    static const example examples[] = {
        {"mean", mean, 0, 1e-6},          {"mean", mean, 1, 1e-6},
        {"mean", mean, 5, 1e-6},          {"mean", mean, 19, 1e-6},
        {"least", least, 2, 1e-9},        {"greatest", greatest, 18, 1e-9},
        {"gaussian", gaussian, 1, 1e-3},  {"gaussian", gaussian, 5, 1e-3},
        {"gaussian", gaussian, 13, 5e-3}, {"deriche", deriche, 1, 2e-3},
        {"deriche", deriche, 5, 2e-3},    {"deriche", deriche, 10, 5e-3},
        {"guided", guided, 3, 1e-4},      {"guided", guided, 13, 1e-2},
    };
    g_test_init(&argc, &argv, NULL);
    rig_use_test_plugins();
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *path = g_strdup_printf("/%s/%d", examples[i].filter, examples[i].radius);
        g_test_add_data_func(path, &examples[i], test_filter);
    }
    return g_test_run();
}
