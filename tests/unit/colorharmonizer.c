/* The colour harmoniser is darktable 5.6's, so darktable 5.4 cannot judge it. This compares it with
 * its formulas in doubles, which share no code with the module. */
#include "edit/edit.h"
#include "metol/profile.h"
#include "pictures.h"
#include "rig.h"

enum {
    WIDTH = 96,
    HEIGHT = 64,
    WHEEL = 720,
};

/* ---- darktable's UCS, from its author's article (Pierre, 2022) ---- */

typedef struct {
    double j, c, h; /* the hue runs from 0 at -180 degrees to 1 */
} jch;

static const mt_matrix d50_to_d65 = {{{0.989466254, -0.0400304626, 0.0440530317},
                                      {-0.00540518733, 1.00666069, -0.00175551955},
                                      {-0.000403920992, 0.015076803, 1.30210211}}};

static double lightness_of(double luminance)
{
    const double root = pow(luminance, 0.631651345306265);
    return 2.098883786377 * root / (root + 1.12426773749357);
}

static double chroma_per_colourfulness(double lightness)
{
    return 15.932993652962535 * pow(lightness, 0.6523997524738018) / lightness_of(1);
}

static jch jch_of(mt_vector xyz)
{
    const double sum = xyz.v[0] + xyz.v[1] + xyz.v[2];
    const double x = sum > 0 ? xyz.v[0] / sum : 0.31271, y = sum > 0 ? xyz.v[1] / sum : 0.32902;
    const double d = 0.318707282433486 * x + 2.16743692732158 * y + 0.291320554395942;
    const double u = (-0.783941002840055 * x + 0.277512987809202 * y + 0.153836578598858) / d;
    const double v = (0.745273540913283 * x - 0.205375866083878 * y - 0.165478376301988) / d;
    const double p = 1.39656225667 * u / (fabs(u) + 1.49217352929);
    const double q = 1.4513954287 * v / (fabs(v) + 1.52488637914);
    const double a = -1.124983854323892 * p - 0.980483721769325 * q;
    const double b = 1.86323315098672 * p + 1.971853092390862 * q;
    const double lightness = lightness_of(xyz.v[1]);
    return (jch){lightness / lightness_of(1),
                 chroma_per_colourfulness(lightness) * pow(a * a + b * b, 0.6007557017508491),
                 atan2(b, a) / (2 * G_PI) + 0.5};
}

static mt_vector xyz_of(jch colour)
{
    const double lightness = colour.j * lightness_of(1), angle = 2 * G_PI * (colour.h - 0.5);
    if (lightness <= 0)
        return (mt_vector){0};
    const double m = pow(colour.c / chroma_per_colourfulness(lightness), 0.8322850678616855);
    const double p = m * (-5.037522385190711 * cos(angle) - 2.504856328185843 * sin(angle));
    const double q = m * (4.760029407436461 * cos(angle) + 2.874012963239247 * sin(angle));
    const double u = 1.49217352929 * p / (1.39656225667 - fabs(p));
    const double v = 1.52488637914 * q / (1.4513954287 - fabs(q));
    const double d = 0.940254742367256 * u + v - 0.0256325967652889;
    const double x = (0.167171472114775 * u + 0.141299802443708 * v - 0.00801531300850582) / d;
    const double y = (-0.150959086409163 * u - 0.155185060382272 * v - 0.00843312433578007) / d;
    const double luminance =
        pow(1.12426773749357 * lightness / (2.098883786377 - lightness), 1.5831518565279648);
    return (mt_vector){{luminance * x / y, luminance, luminance * (1 - x - y) / y}};
}

/* ---- The painter's wheel ---- */

static mt_vector srgb_of(double hue, double chroma)
{
    static const mt_matrix from_xyz = {{{3.2404542, -1.5371385, -0.4985314},
                                        {-0.9692660, 1.8760108, 0.0415560},
                                        {0.0556434, -0.2040259, 1.0572252}}};
    return mt_matrix_apply(from_xyz, xyz_of((jch){0.65, chroma, hue}));
}

static double painters_hue(double hue)
{
    static const double knots[] = {0, 1.0 / 3, 0.472217, 0.611105, 0.715271, 5.0 / 6, 1};
    double low = 0, high = 2;
    for (int i = 0; i < 16; i++) {
        const mt_vector rgb = srgb_of(hue, (low + high) / 2);
        gboolean fits = TRUE;
        for (int c = 0; c < 3; c++)
            fits = fits && rgb.v[c] >= 0 && rgb.v[c] <= 1;
        *(fits ? &low : &high) = (low + high) / 2;
    }
    const mt_vector rgb = srgb_of(hue, 0.85 * low);
    int top = 0;
    for (int c = 1; c < 3; c++)
        top = rgb.v[c] > rgb.v[top] ? c : top;
    const double next = rgb.v[(top + 1) % 3], last = rgb.v[(top + 2) % 3];
    const double sixths = fmod(6 + 2 * top + (next - last) / (rgb.v[top] - MIN(next, last)), 6);
    const int knot = (int)sixths;
    return knots[knot] + (sixths - knot) * (knots[knot + 1] - knots[knot]);
}

static double hue_of_painters(const double *wheel, double degrees)
{
    int best = 0;
    for (int i = 0; i < WHEEL; i++)
        if (cos(2 * G_PI * (wheel[i] - degrees / 360)) >
            cos(2 * G_PI * (wheel[best] - degrees / 360)))
            best = i;
    return (double)best / WHEEL;
}

/* ---- The module ---- */

typedef struct {
    const char *rule;
    int count;
    double places[4]; /* in hours on the painter's wheel, or the custom hues */
    double anchor, strength, protection, width, smoothing;
} setting;

static const double saturations[4] = {1.3, 0.4, 1, 0.8};

static void find_nodes(const setting *s, double nodes[4])
{
    double wheel[WHEEL];
    for (int i = 0; i < WHEEL; i++)
        wheel[i] = painters_hue((double)i / WHEEL);
    const double anchor = round(360 * painters_hue(s->anchor));
    for (int k = 0; k < s->count; k++)
        nodes[k] = g_str_equal(s->rule, "custom")
                       ? s->places[k]
                       : hue_of_painters(wheel, anchor + 30 * s->places[k]);
}

typedef struct {
    double turn, boost;
} pull;

static pull pull_of(const setting *s, const double *nodes, double hue)
{
    const double sigma = s->width / 2 / s->count;
    pull strongest = {0};
    double most = 0;
    for (int k = 0; k < s->count; k++) {
        const double turn = remainder(nodes[k] - hue, 1),
                     weight = exp(-turn * turn / (2 * sigma * sigma));
        if (weight > most)
            strongest = (pull){weight * turn, weight * (saturations[k] - 1)};
        most = MAX(most, weight);
    }
    return strongest;
}

/* Deriche's bell along rows or columns, with the edges repeated. */
static void blur(pull (*pulls)[WIDTH], double sigma, int dx, int dy)
{
    g_autofree pull *before = g_memdup2(pulls, sizeof(pull) * WIDTH * HEIGHT);
    const int reach = (int)(12 * sigma);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            pull sum = {0};
            double weights = 0;
            for (int i = -reach; i <= reach; i++) {
                const double t = 1.695 * abs(i) / sigma, weight = (1 + t) * exp(-t);
                const pull *near = &before[CLAMP(y + i * dy, 0, HEIGHT - 1) * WIDTH +
                                           CLAMP(x + i * dx, 0, WIDTH - 1)];
                sum = (pull){sum.turn + weight * near->turn, sum.boost + weight * near->boost};
                weights += weight;
            }
            pulls[y][x] = (pull){sum.turn / weights, sum.boost / weights};
        }
}

static mt_matrix working_to_xyz(void)
{
    return mt_matrix_product(d50_to_d65, mt_space_to_xyz(MT_PROFILE_LIN_REC2020));
}

static jch colour_at(const mt_photo *photo, int x, int y)
{
    const float *rgb = rig_photo_at(photo, x, y);
    return jch_of(mt_matrix_apply(working_to_xyz(),
                                  (mt_vector){{MAX(rgb[0], 0), MAX(rgb[1], 0), MAX(rgb[2], 0)}}));
}

static mt_vector pulled(const setting *s, jch colour, pull by)
{
    const double share = colour.c / (colour.c + 0.03 * pow(s->protection, 3) + 1e-5);
    colour.h += s->strength * share * by.turn;
    colour.c *= MAX(1 + share * by.boost, 0);
    return mt_matrix_apply(mt_matrix_inverse(working_to_xyz()), xyz_of(colour));
}

/* ---- The comparison ---- */

static void set_numbers(mt_edit *edit, const char *field, const double *values, int count)
{
    for (int i = 0; i < count; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *element = g_strdup_printf("%s[%d]", field, i);
        g_assert_true(mt_edit_set(edit, "colorharmonizer", element,
                                  g_ascii_dtostr(digits, sizeof digits, values[i]), NULL));
    }
}

static mt_picture render(const mt_photo *photo, const setting *s)
{
    g_autoptr(mt_context) context = rig_context_new((mt_settings){0});
    g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
    g_assert_true(mt_edit_set(edit, "colorharmonizer", "rule", s->rule, NULL));
    set_numbers(edit, "anchor_hue", &s->anchor, 1);
    set_numbers(edit, "pull_strength", &s->strength, 1);
    set_numbers(edit, "neutral_protection", &s->protection, 1);
    set_numbers(edit, "pull_width", &s->width, 1);
    set_numbers(edit, "smoothing", &s->smoothing, 1);
    set_numbers(edit, "node_saturation", saturations, 4);
    if (g_str_equal(s->rule, "custom")) {
        set_numbers(edit, "num_custom_nodes", &(double){s->count}, 1);
        set_numbers(edit, "custom_hue", s->places, s->count);
    }
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, NULL);
    return rig_render(pipe, rig_frame(pipe));
}

/* Every hue across, and from grey to a strong colour downwards. One pixel is black, and one has a
 * negative channel. */
static mt_photo *colourful_photo(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    mt_photo *photo = rig_photo_new(RIG_RGB, WIDTH, HEIGHT, rng);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const double level = g_rand_double_range(rng, 0.02, 1), purity = 0.7 * (y + 1) / HEIGHT;
            for (int c = 0; c < 3; c++)
                rig_photo_at(photo, x, y)[c] =
                    (float)(level * (1 + purity * cos(2 * G_PI * ((double)x / WIDTH + c / 3.0))));
        }
    memset(rig_photo_at(photo, 0, 0), 0, 3 * sizeof(float));
    rig_photo_at(photo, 1, 0)[0] = -0.1f;
    return photo;
}

static void test_setting(const void *data)
{
    const setting *s = data;
    g_autoptr(mt_photo) photo = colourful_photo();
    double nodes[4];
    find_nodes(s, nodes);
    pull pulls[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pulls[y][x] = pull_of(s, nodes, colour_at(photo, x, y).h);
    for (int across = 0; across < 2 && s->smoothing > 0; across++)
        blur(pulls, 8 * s->smoothing * MAX(s->width, 1), across, !across);

    g_auto(mt_picture) picture = render(photo, s);
    double worst = 0, moved = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const mt_vector expected = pulled(s, colour_at(photo, x, y), pulls[y][x]);
            for (int c = 0; c < 3; c++) {
                worst = MAX(worst, fabs(picture_value(&picture.pixels, x, y, c) - expected.v[c]));
                moved = MAX(moved, fabs(rig_photo_at(photo, x, y)[c] - expected.v[c]));
            }
        }
    g_test_message("it moves a channel by up to %g, and is off by up to %g", moved, worst);
    g_assert_cmpfloat(moved, >, 0.2);
    /* The kit's blurs cut off the bell's tails, and a wide one runs at a lower resolution. */
    g_assert_cmpfloat(worst, <, s->smoothing > 0 ? 5e-3 : 1e-4);
}

int main(int argc, char **argv)
{
    static const setting settings[] = {
        {"monochromatic", 1, {0}, .anchor = 0.6, .strength = 1, .protection = 0, .width = 1},
        {"analogous", 3, {-1, 0, 1}, .anchor = 0.3, .strength = 0.8, .protection = 0.5, .width = 2},
        {"analogous_complementary",
         4,
         {-1, 0, 1, 6},
         .anchor = 0.75,
         .strength = 1,
         .protection = 1,
         .width = 1},
        {"complementary", 2, {0, 6}, .anchor = 0.1, .strength = 0.7, .protection = 0.5, .width = 1},
        {"split_complementary",
         3,
         {0, 5, 7},
         .anchor = 0,
         .strength = 1,
         .protection = 0.2,
         .width = 0.25},
        {"dyad", 2, {-1, 1}, .anchor = 1, .strength = 0.5, .protection = 0.8, .width = 4},
        {"triad",
         3,
         {0, 4, 8},
         .anchor = 0.55,
         .strength = 1,
         .protection = 0.5,
         .width = 1,
         .smoothing = 0.2},
        {"tetrad",
         4,
         {-1, 1, 5, 7},
         .anchor = 0.9,
         .strength = 1,
         .protection = 0.5,
         .width = 1.5,
         .smoothing = 0.6},
        {"square", 4, {0, 3, 6, 9}, .anchor = 0.4, .strength = 1, .protection = 0.5, .width = 1},
        {"custom", 3, {0.98, 0.2, 0.63}, .strength = 0.9, .protection = 0.4, .width = 1.2},
    };
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autofree char *path = g_strconcat("/colorharmonizer/", settings[i].rule, NULL);
        g_test_add_data_func(path, &settings[i], test_setting);
    }
    return g_test_run();
}
