/* Soft proofing: colours as a printer or another screen would give them. A proof belongs to one
 * thread, but its rows may be painted by several. */
#pragma once

#include "model/frame.h"

/* The space in which a picture is rendered for a proof, so that its own clips nothing before. */
#define PROOF_SOURCE "prophoto_gamma"

typedef struct {
    GBytes *profile; /* of the device; NULL if nothing is proofed */
    gboolean marks_gamut;
} ProofSettings;

typedef struct Proof Proof;

/* Whether colours can be converted both to and from the profile's device. */
gboolean proof_accepts(GBytes *profile);

/* Gives the frame its surface. `proof` keeps the transforms for the next call, and starts as NULL.
 * A `display` of NULL is sRGB. */
void proof_paint(Proof **proof, const ProofSettings *settings, GBytes *display, Frame *frame);
void proof_free(Proof *proof);
