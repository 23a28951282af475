/* Frequency-domain chroma; kernels/fdc.h explains it. */
#include "metol/conf.h"

#include "kernels/fdc.h"
#include "stage.h"

#define USUAL_CROSSOVER_ISO 1600

/* Each wave's low-pass filter, in millionths. They are trained, and these are darktable's. */
// clang-format off
static const int filters[FDC_WAVES][FDC_REACH + 1][FDC_REACH + 1] = {
    {{47975, 39348, 25208, 14189, 7289, 3546, 1400},
     {31972, 28023, 19685, 12103, 6665, 3496, 1470},
     {14576, 13674, 11055, 8091, 4843, 2537, 1151},
     {7601, 6653, 4955, 3635, 2614, 1987, 1280},
     {4595, 3896, 2331, 1237, 1341, 1792, 1432},
     {2865, 2250, 1182, 805, 1437, 2051, 1481},
     {488, 486, 761, 822, 1247, 1773, 1221}},
    {{47657, 31742, 14440, 7706, 4621, 2862, 863},
     {39069, 27842, 13564, 6730, 3967, 2291, 797},
     {25048, 19595, 10998, 5024, 2575, 1363, 920},
     {13914, 12013, 8181, 3700, 1451, 1083, 1018},
     {7075, 6478, 4920, 2668, 1375, 1697, 1457},
     {3274, 3139, 2452, 1877, 1585, 2141, 1981},
     {1225, 1152, 977, 1157, 1256, 1418, 1326}},
    {{35526, 28353, 17299, 9725, 6115, 4388, 2779},
     {28357, 23509, 15224, 8898, 5597, 3943, 2583},
     {17686, 15564, 10874, 6590, 4306, 2957, 1993},
     {10705, 9796, 6993, 3952, 2895, 2150, 1484},
     {7093, 6593, 4933, 2966, 2361, 1715, 1177},
     {4788, 4380, 3083, 1825, 1537, 1295, 1118},
     {2731, 2566, 1798, 1159, 1198, 1185, 913}},
    {{36721, 29295, 18421, 11198, 7502, 5196, 3040},
     {29023, 24153, 16124, 10173, 6916, 4683, 2829},
     {17412, 15382, 11052, 7116, 5015, 3215, 1980},
     {9413, 8607, 6335, 3834, 2992, 1920, 1226},
     {5520, 4922, 3766, 2757, 2445, 1661, 1145},
     {3666, 3211, 2447, 1944, 1739, 1383, 1123},
     {2080, 1969, 1527, 1250, 1202, 1073, 823}},
};
// clang-format on

static mt_image filtered_waves(const demosaic_job *job, const xtrans_args *origin, mt_rect rect)
{
    const mt_image waves =
        mt_tile_scratch(job->tile, mt_rect_grow(rect, FDC_REACH, FDC_REACH), FDC_WAVES);
    const mt_image filtered = mt_tile_scratch(job->tile, rect, FDC_WAVES);
    DEMOSAIC_STEP(job, fdc_demodulate, waves.rect, ((mt_io){job->mosaic, waves}), origin);
    for (int wave = 0; wave < FDC_WAVES; wave++) {
        fdc_filter filter;
        for (int y = 0; y <= FDC_REACH; y++)
            for (int x = 0; x <= FDC_REACH; x++)
                filter.taps[y][x] = 1e-6f * (float)filters[wave][y][x];
        const mt_io io = {mt_image_planes(waves, wave, 1), mt_image_planes(filtered, wave, 1)};
        DEMOSAIC_STEP(job, fdc_low_pass, rect, io, &filter);
    }
    mt_tile_release(job->tile, waves);
    return filtered;
}

/* In noise, the filtered chroma is better than Markesteijn's everywhere. */
static int is_noisy(const mt_piece *piece)
{
    const char *crossover = mt_piece_conf(piece, MT_CONF_FDC_ISO);
    return floor(piece->photo->iso) >
           (crossover ? g_ascii_strtod(crossover, NULL) : USUAL_CROSSOVER_ISO);
}

static void run(const demosaic_job *job)
{
    const xtrans_args origin = xtrans_args_for(&job->tile->piece->in.cfa);
    const mt_rect around = mt_rect_grow(job->out.rect, 1, 1);
    demosaic_job first = *job;
    first.out = mt_tile_scratch(job->tile, around, 3);
    const mt_image across = markesteijn_with_directions(&first);
    const mt_image waves = filtered_waves(job, &origin, around);
    DEMOSAIC_STEP(job, fdc_chroma, around, ((mt_io){waves, waves, across}), &origin);
    DEMOSAIC_STEP(job, fdc_combine, job->out.rect, ((mt_io){first.out, job->out, waves}),
                  &(int){is_noisy(job->tile->piece)});
}

demosaic_stage frequency_domain_chroma(void)
{
    return (demosaic_stage){.run = run,
                            .program = "kernels/fdc.cl",
                            .halo_x = markesteijn.halo_x + 1,
                            .halo_y = markesteijn.halo_y + 1};
}
