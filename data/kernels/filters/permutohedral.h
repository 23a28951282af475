/* The geometry of the permutohedral lattice of Adams, Baek and Davis (2010), for bilateral filters.
 *
 * In skewed coordinates its nodes are the whole numbers. A simplex runs from a cube's first corner
 * to its last, along the axes in the order of a point's fractions. The blur goes along the
 * diagonal, and then along each axis. The first two coordinates depend only on the place in the
 * picture. They name a *site*, on a grid of triangles whose side is the blur's sigma. */
#pragma once

#include "../image.h"

enum {
    MT_MOST_DIMENSIONS = 5
};

#define MT_SITE_COLUMNS 1.15470054f /* to a sigma */

typedef struct {
    mt_rect domain; /* the pixels that count; the lattice starts at their corner */
    float sigma, per_sigma;
} mt_sites;

typedef struct {
    int u, v;
} mt_site;

/* Sites are kept in the rows and columns of the picture; odd columns lie half a row higher. */
MT_INLINE mt_site mt_site_at(int column, int row)
{
    const mt_site site = {column, row + (column >> 1)};
    return site;
}

MT_INLINE int mt_site_row(mt_site site)
{
    return site.v - (site.u >> 1);
}

/* Its number among those of a rectangle of columns and rows. */
MT_INLINE int mt_site_index(mt_rect all, mt_site site)
{
    return (mt_site_row(site) - all.y) * all.width + (site.u - all.x);
}

MT_INLINE int mt_whole_below(float x)
{
    return (int)x - ((float)(int)x > x);
}

/* The columns and rows of all sites that these pixels touch. */
MT_INLINE mt_rect mt_sites_for(const mt_sites *s, mt_rect pixels)
{
    const float left = (float)(pixels.x - s->domain.x), top = (float)(pixels.y - s->domain.y);
    const int x = mt_whole_below(left * s->per_sigma * MT_SITE_COLUMNS);
    const int y = mt_whole_below(top * s->per_sigma) - 1;
    const int right = mt_whole_below((left + (float)pixels.width) * s->per_sigma * MT_SITE_COLUMNS);
    const int bottom = mt_whole_below((top + (float)pixels.height) * s->per_sigma);
    const mt_rect sites = {x, y, right + 2 - x, bottom + 3 - y};
    return sites;
}

/* A rectangle around all pixels that touch a site. */
MT_INLINE mt_rect mt_site_pixels(const mt_sites *s, mt_site site)
{
    const float reach = s->sigma / MT_SITE_COLUMNS;
    const float left = (float)(site.u - 1) * reach,
                top = ((float)(site.v - 1) - 0.5f * (float)site.u) * s->sigma;
    const mt_rect pixels = {s->domain.x + mt_whole_below(left), s->domain.y + mt_whole_below(top),
                            (int)(2.0f * reach) + 3, (int)(2.0f * s->sigma) + 3};
    return pixels;
}

/* How far a pixel's result depends on others. */
MT_INLINE int mt_sites_halo(float sigma)
{
    return (int)(4.0f * sigma) + 2;
}

typedef struct {
    int first[MT_MOST_DIMENSIONS]; /* the cube's first corner */
    float fraction[MT_MOST_DIMENSIONS];
} mt_simplex;

/* Around a pixel. Its further coordinates are the channels of `range`, in sigmas. */
MT_INLINE mt_simplex mt_simplex_around(const mt_sites *s, int x, int y, mt_rgb range)
{
    const float u = (float)(x - s->domain.x) * s->per_sigma * MT_SITE_COLUMNS;
    const float v = (float)(y - s->domain.y) * s->per_sigma + 0.5f * u;
    const mt_rgb q = mt_rgb_times(range, mt_rgb_of(0.235702260f, 0.182574186f, 0.149071198f));
    const float third = (u + v) * (1.0f / 3);
    const float skewed[] = {u, v, third + 4.0f * q.r, third + q.r + 5.0f * q.g,
                            third + q.r + q.g + 6.0f * q.b};
    mt_simplex simplex;
    MT_UNROLL
    for (int axis = 0; axis < MT_MOST_DIMENSIONS; axis++) {
        simplex.first[axis] = mt_whole_below(skewed[axis]);
        simplex.fraction[axis] = skewed[axis] - (float)simplex.first[axis];
    }
    return simplex;
}

/* A vertex is named by the axis along which the simplex reaches it, and the first corner by -1. */
MT_INLINE bool mt_vertex_steps(const mt_simplex *s, int vertex, int axis)
{
    if (vertex < 0 || axis == vertex)
        return axis == vertex;
    return axis < vertex ? s->fraction[axis] >= s->fraction[vertex]
                         : s->fraction[axis] > s->fraction[vertex];
}

MT_INLINE int mt_vertex_coordinate(const mt_simplex *s, int vertex, int axis)
{
    return s->first[axis] + mt_vertex_steps(s, vertex, axis);
}

MT_INLINE mt_site mt_vertex_site(const mt_simplex *s, int vertex)
{
    const mt_site site = {mt_vertex_coordinate(s, vertex, 0), mt_vertex_coordinate(s, vertex, 1)};
    return site;
}

/* The pixel's barycentric coordinate. */
MT_INLINE float mt_vertex_weight(const mt_simplex *s, int dimensions, int vertex)
{
    float next = 0.0f;
    MT_UNROLL
    for (int axis = 0; axis < dimensions; axis++)
        next = mt_max(mt_vertex_steps(s, vertex, axis) ? 0.0f : s->fraction[axis], next);
    return (vertex < 0 ? 1.0f : s->fraction[vertex]) - next;
}

/* A step of the blur along one axis, or for -1 along the diagonal, changes a coordinate by this. */
MT_INLINE int mt_blur_step(int direction, int axis)
{
    return direction < 0 || direction == axis;
}

MT_INLINE mt_site mt_site_beside(mt_site site, int direction, int sign)
{
    const mt_site beside = {site.u + sign * mt_blur_step(direction, 0),
                            site.v + sign * mt_blur_step(direction, 1)};
    return beside;
}
