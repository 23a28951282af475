/* A tile is one call of process() or process_cl(). It is valid until that call returns, and only on
 * its thread. */
#pragma once

#include "kernels/pass.h"
#include "metol/piece.h"

G_BEGIN_DECLS

struct mt_tile {
    const mt_piece *piece;
    mt_image in, out; /* all of out.rect is to be written */
    GError *error;    /* set it to fail; once it is set, launches do nothing */
    /* Set it to launch from another source than the module's, found in the same way. A large
     * module has several, so that only those in use are compiled; a shared filter has its own. */
    const char *program;
    /* Nothing is computed: the planner only counts what process_cl() launches and allocates. A hook
     * that skips work on some tiles should then take its longest way. */
    gboolean is_rehearsal;
};

/* Uninitialised planes on the tile's device, valid until the hook returns. */
mt_image mt_tile_scratch(mt_tile *tile, mt_rect rect, int planes);
/* Gives scratch back before then, for the next request to reuse. */
void mt_tile_release(mt_tile *tile, mt_image scratch);
/* A piece's table on the tile's device. It is uploaded once. */
mt_image mt_tile_table(mt_tile *tile, mt_image table);
/* Fills the part of image.rect outside `frame` with the nearest samples inside, which its memory
 * must hold. For algorithms whose every stage has its own edge. */
void mt_tile_repeat_edges(mt_tile *tile, mt_image image, mt_rect frame);

static inline mt_io mt_tile_io(const mt_tile *tile, mt_image aux)
{
    return (mt_io){tile->in, tile->out, aux};
}

/* The part of the input that lies within the picture. */
static inline mt_image mt_tile_picture(const mt_tile *tile)
{
    return mt_image_crop(tile->in,
                         mt_rect_intersect(tile->in.rect, mt_signal_frame(&tile->piece->in)));
}

/* On the CPU, the end of a row that fills no vector is done pixel by pixel, which can take as long
 * as all the rest. A step from scratch planes to scratch planes may run over a rounded area
 * instead, if they were taken with spare columns. What it leaves there means nothing. */
static inline mt_rect mt_rect_rounded(mt_target target, mt_rect area)
{
    area.width += target == MT_ON_CPU ? -area.width & 7 : 0;
    return area;
}

static inline mt_image mt_tile_scratch_with_spare(mt_tile *tile, mt_rect rect, int planes)
{
    const mt_rect wider = {rect.x, rect.y, rect.width + 7, rect.height};
    return mt_image_crop(mt_tile_scratch(tile, wider, planes), rect);
}

/* Runs a formula in place, whose kernel a plugin declares in its .cl file and not as a pass. */
#define MT_FORMULA_ON(target, tile, formula, args) \
    MT_CONVERT_ON(target, tile, formula, (tile)->out, (tile)->out, args)

/* Defines the hooks NAME and NAME_cl from one function of a tile and a target. */
#define MT_DEFINE_HOOKS(name, function)  \
    static void name(mt_tile *tile)      \
    {                                    \
        function(tile, MT_ON_CPU);       \
    }                                    \
    static void name##_cl(mt_tile *tile) \
    {                                    \
        function(tile, MT_ON_DEVICE);    \
    }

G_END_DECLS
