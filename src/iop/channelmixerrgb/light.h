/* The light that a photograph was taken in. */
#pragma once

#include "metol/colour.h"

#include "params.h"

/* D50 in the space of an adaptation. darktable's values lie slightly off the CIE's. */
mt_vector light_d50_in(int adaptation);
/* Sets the illuminant that the camera's white balance implies, as a temperature if one fits. */
void light_from_camera(const mt_photo *photo, params *p);
mt_xy light_of(const params *p, const mt_piece *piece);
