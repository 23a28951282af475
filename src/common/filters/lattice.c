#include "metol/filters/lattice.h"

#include "kernels/filters/lattice.h"
#include "metol/device.h"

typedef struct {
    lattice_axis across, down;
} mapping;

static mapping mapping_of(mt_rect from, mt_rect to)
{
    return (mapping){{from.x, from.width, to.x, (float)from.width / (float)to.width},
                     {from.y, from.height, to.y, (float)from.height / (float)to.height}};
}

mt_lattice mt_lattice_new(mt_rect fine, float spacing)
{
    return (mt_lattice){fine,
                        {0, 0, MAX((int)((float)fine.width / spacing), 1),
                         MAX((int)((float)fine.height / spacing), 1)}};
}

static mt_rect read_for(mapping m, mt_rect out)
{
    const int x = lattice_locate(&m.across, out.x).before,
              y = lattice_locate(&m.down, out.y).before;
    return (mt_rect){x, y, lattice_locate(&m.across, out.x + out.width - 1).after + 1 - x,
                     lattice_locate(&m.down, out.y + out.height - 1).after + 1 - y};
}

mt_rect mt_lattice_under(const mt_lattice *lattice, mt_rect samples)
{
    return read_for(mapping_of(lattice->fine, lattice->coarse), samples);
}

mt_rect mt_lattice_around(const mt_lattice *lattice, mt_rect pixels)
{
    return read_for(mapping_of(lattice->coarse, lattice->fine), pixels);
}

/* The first of `count` samples that lies at or after a pixel. */
static int first_from(const lattice_axis *axis, int count, int pixel)
{
    int sample = MAX((int)((float)(pixel - axis->from) / axis->step) - 1, 0);
    while (sample < count && lattice_locate(axis, sample).before < pixel)
        sample++;
    return MIN(sample, count);
}

mt_rect mt_lattice_share(const mt_lattice *lattice, mt_rect pixels)
{
    const mt_rect all = lattice->coarse;
    const mapping m = mapping_of(lattice->fine, all);
    const int x = first_from(&m.across, all.width, pixels.x);
    const int y = first_from(&m.down, all.height, pixels.y);
    return (mt_rect){x, y, first_from(&m.across, all.width, pixels.x + pixels.width) - x,
                     first_from(&m.down, all.height, pixels.y + pixels.height) - y};
}

/* GCC does not see that a row's place is the same for all its pixels. */
static void run_down(mt_tile *tile, mt_target target, mt_io io, lattice_axis axis)
{
    if (target == MT_ON_DEVICE) {
        MT_RUN(MT_ON_DEVICE, tile, lattice_down, &axis, io.out.rect, io);
        return;
    }
    MT_FOR_EACH_ROW (io.out.rect, y) {
        const lattice_place at = lattice_locate(&axis, y);
        MT_FOR_EACH_COLUMN (io.out.rect, x)
            lattice_mix_rows(io, at, x, y);
    }
}

/* Going across is the costly pass, so it takes the side that has fewer rows. */
static void interpolate(mt_tile *tile, mt_target target, mapping m, mt_image in, mt_image out)
{
    const mt_rect read = read_for(m, out.rect);
    const gboolean enlarges = m.down.step < 1;
    const mt_rect columns = enlarges ? out.rect : read, rows = enlarges ? read : out.rect;
    const int count = mt_planes_at_once(tile, out);
    const mt_image between =
        mt_tile_scratch(tile, (mt_rect){columns.x, rows.y, columns.width, rows.height}, count);
    for (int plane = 0; plane < out.layout.planes; plane += count) {
        const mt_io passes[] = {{mt_image_planes(in, plane, count), between},
                                {between, mt_image_planes(out, plane, count)}};
        for (int i = 0; i < 2; i++)
            if (i == enlarges)
                run_down(tile, target, passes[i], m.down);
            else
                MT_RUN(target, tile, lattice_across, &m.across, passes[i].out.rect, passes[i]);
    }
    mt_tile_release(tile, between);
}

void mt_lattice_sample(mt_tile *tile, mt_target target, const mt_lattice *lattice, mt_image in,
                       mt_image out)
{
    interpolate(tile, target, mapping_of(lattice->fine, lattice->coarse), in, out);
}

void mt_lattice_spread(mt_tile *tile, mt_target target, const mt_lattice *lattice, mt_image in,
                       mt_image out)
{
    interpolate(tile, target, mapping_of(lattice->coarse, lattice->fine), in, out);
}
