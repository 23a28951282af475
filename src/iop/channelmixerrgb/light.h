/* The light that a photograph was taken in. */
#pragma once

#include "common/colour.h"
#include "params.h"

/* Sets the illuminant that the camera's white balance implies, as a temperature if one fits. */
void light_from_camera(const mt_photo *photo, params *p);
mt_xy light_of(const params *p, const mt_piece *piece);
