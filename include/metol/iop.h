/* The module interface. A module is a shared object NAME.so that defines `mt_module`.
 *
 * The host calls its hooks in this order:
 *
 *     init_params     defaults that depend on the photo
 *     legacy_params   lifts stored parameters, one version at a time
 *     commit_params   derives what the pixel loops need, and describes the output
 *     analyse         measures the whole input, once per pipe
 *     modify_roi_in   says which input a rectangle of output needs
 *     process         or process_cl: fills one tile
 *
 * The last two are called from many threads at once, and change nothing but their tile.
 * docs/modules.md walks through a module. */
#pragma once

#include "metol/analysis.h"
#include "metol/descriptor.h"
#include "metol/photo.h"
#include "metol/piece.h"
#include "metol/rect.h"
#include "metol/signal.h"
#include "metol/tile.h"
