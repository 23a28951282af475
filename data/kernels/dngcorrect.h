/* A DNG's corrections of single samples. Each is a rule and a table, which is `aux`. */
#pragma once

#include "angle.h"
#include "cfa.h"
#include "image.h"

enum {
    DNGCORRECT_GAINS,      /* the table is a map, interpolated bilinearly */
    DNGCORRECT_OFFSETS,    /* the same */
    DNGCORRECT_PATTERN,    /* offsets that repeat from the area's corner */
    DNGCORRECT_POLYNOMIAL, /* its coefficients, from the constant up */
    DNGCORRECT_TABLE,      /* the result for each 16-bit value */
};

typedef struct {
    int kind;
    /* The samples that change: in every nth row and column of an area, those of some planes. */
    mt_rect area;
    int row_pitch, column_pitch;
    int first_plane, planes;
    int is_by_colour;              /* a mosaic's site counts as in the plane of its colour */
    mt_vec2 map_origin, map_scale; /* the map's first point, and its points to a pixel */
} dngcorrect_rule;

typedef struct {
    dngcorrect_rule rule;
    mt_cfa cfa;
    mt_vec2 first, step; /* the first pixel's centre on the sensor, and a pixel's size there */
} dngcorrect_args;

MT_INLINE float dngcorrect_map(mt_image map, int plane, const dngcorrect_rule *r, int x, int y)
{
    const int last_x = map.rect.width - 1, last_y = map.rect.height - 1;
    const float u = mt_clamp(((float)x - r->map_origin.x) * r->map_scale.x, 0.0f, (float)last_x);
    const float v = mt_clamp(((float)y - r->map_origin.y) * r->map_scale.y, 0.0f, (float)last_y);
    const int left = (int)u, right = mt_imin(left + 1, last_x);
    const int top = (int)v, bottom = mt_imin(top + 1, last_y);
    const float across = u - (float)left;
    return mt_mix(mt_mix(mt_at(map, plane, left, top), mt_at(map, plane, right, top), across),
                  mt_mix(mt_at(map, plane, left, bottom), mt_at(map, plane, right, bottom), across),
                  v - (float)top);
}

MT_INLINE float dngcorrect_polynomial(mt_image terms, float value)
{
    float sum = 0.0f;
    for (int i = terms.rect.width - 1; i >= 0; i--)
        sum = sum * value + mt_at(terms, 0, i, 0);
    return mt_clamp(sum, 0.0f, 1.0f);
}

/* At (x, y) on the sensor, which is in the rule's area. Gains and offsets clip nothing, as noise
 * below black and colours above white are still of use. */
MT_INLINE float dngcorrect_value(mt_image table, const dngcorrect_rule *r, float value, int plane,
                                 int x, int y)
{
    const int layer = mt_imin(plane - r->first_plane, table.layout.planes - 1);
    if (r->kind == DNGCORRECT_GAINS)
        return value * dngcorrect_map(table, layer, r, x, y);
    if (r->kind == DNGCORRECT_OFFSETS)
        return value + dngcorrect_map(table, layer, r, x, y);
    if (r->kind == DNGCORRECT_PATTERN)
        return value + mt_at(table, layer, (x - r->area.x) % table.rect.width,
                             (y - r->area.y) % table.rect.height);
    const float level = mt_clamp(value, 0.0f, 1.0f);
    if (r->kind == DNGCORRECT_POLYNOMIAL)
        return dngcorrect_polynomial(table, level);
    return mt_at(table, 0, mt_imin((int)(level * 65535.0f + 0.5f), table.rect.width - 1), 0);
}

MT_INLINE bool dngcorrect_takes(int place, int first, int length, int pitch)
{
    return place >= first && place < first + length && (pitch == 1 || (place - first) % pitch == 0);
}

MT_INLINE void dngcorrect(mt_io io, const dngcorrect_args *a, int x, int y)
{
    const dngcorrect_rule *r = &a->rule;
    const int sensor_x = (int)(a->first.x + a->step.x * (float)x);
    const int sensor_y = (int)(a->first.y + a->step.y * (float)y);
    if (!dngcorrect_takes(sensor_x, r->area.x, r->area.width, r->column_pitch) ||
        !dngcorrect_takes(sensor_y, r->area.y, r->area.height, r->row_pitch))
        return;
    for (int c = 0; c < io.out.layout.planes; c++) {
        const int plane = r->is_by_colour ? mt_cfa_colour(&a->cfa, x, y) : c;
        if (plane >= r->first_plane && plane < r->first_plane + r->planes)
            mt_set(io.out, c, x, y,
                   dngcorrect_value(io.aux, r, mt_at(io.out, c, x, y), plane, sensor_x, sensor_y));
    }
}
