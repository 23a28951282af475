/* A source of corrections, asked for one point at a time. Places are pixel indices. */
#pragma once

#include "params.h"

typedef struct {
    void *state; /* the piece owns it */
    /* Optional. Where the output at a place takes its red, green and blue from. */
    void (*locate)(const void *state, mt_point place, mt_point sources[3]);
    /* Optional. The factor that undoes the vignetting at a place. */
    double (*gain)(const void *state, mt_point place);
    gboolean shades_output; /* that place is the output's, rather than the input's */
    gboolean splits_colours;
} lens_model;

/* Lensfun's database. Sets the camera, the lens and the scale that fills the frame. */
void lensfun_find_defaults(const mt_photo *photo, params *p);
/* Warns, and corrects nothing, if the database lacks the camera or the lens. */
lens_model lensfun_model(mt_piece *piece, const params *p);

/* A DNG's opcodes, or the camera's notes. Corrects nothing if the photo has neither. */
lens_model embedded_model(mt_piece *piece, const params *p);
