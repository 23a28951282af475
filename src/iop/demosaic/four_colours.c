/* Sensors with four filter colours. VNG interpolates each, and a matrix then makes three of them.
 */
#include "metol/colour.h"

#include "kernels/vng.h"
#include "stage.h"

/* The least-squares inverse of the camera's response to sRGB, in which white gives 1 in all four
 * colours. darktable takes its result for Rec. 2020, and its edits were made with that. */
static void find_shares(const mt_photo *photo, mt_vector shares[4])
{
    static const mt_matrix srgb_to_xyz_transposed = {{{0.412453, 0.212671, 0.019334},
                                                      {0.357580, 0.715160, 0.119193},
                                                      {0.180423, 0.072169, 0.950227}}};
    mt_matrix normal = {0};
    for (int c = 0; c < 4; c++) {
        const double *row = c < 3 ? photo->xyz_to_camera[c] : photo->fourth.from_xyz;
        shares[c] = mt_matrix_apply(srgb_to_xyz_transposed, (mt_vector){{row[0], row[1], row[2]}});
        double *response = shares[c].v;
        const double white = response[0] + response[1] + response[2];
        for (int i = 0; i < 3; i++)
            response[i] /= white != 0 ? white : 1;
        for (int i = 0; i < 9; i++)
            normal.m[i / 3][i % 3] += response[i / 3] * response[i % 3];
    }
    for (int c = 0; c < 4; c++)
        shares[c] = mt_matrix_apply(mt_matrix_inverse(normal), shares[c]);
}

static void run(const demosaic_job *job)
{
    const mt_piece *piece = job->tile->piece;
    mt_vector shares[4];
    find_shares(piece->photo, shares);
    vng_four_args args;
    for (int site = 0; site < 4; site++) {
        const double *share = shares[mt_site_colour(piece, site)].v;
        args.shares[site] = mt_rgb_of((float)share[0], (float)share[1], (float)share[2]);
    }
    const mt_io io = {job->mosaic, job->out};
    DEMOSAIC_STEP(job, vng_four_colours, io.out.rect, io, &args);
}

const demosaic_stage four_colours = {
    .run = run, .program = "kernels/vng.cl", .halo_x = 2, .halo_y = 2};
