/* The enhanced, vendor and alternate matrices that some cameras have beside the standard one. */
#pragma once

#include "metol/profile.h"

/* Leaves `primaries` as they are if the camera has no matrix of that type. */
gboolean find_measured_primaries(const mt_photo *photo, mt_profile_type type,
                                 mt_primaries *primaries, GError **error);
