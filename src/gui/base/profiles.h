/* Little CMS's transforms between ICC profiles, where NULL is sRGB. */
#pragma once

#include <glib.h>
#include <lcms2.h>

typedef void Profile;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, cmsCloseProfile)

/* NULL if it is damaged. */
Profile *profile_open(GBytes *icc);
/* Relative colorimetric, with black point compensation, and for use by several threads. NULL if a
 * profile does not suit its type of pixel. */
cmsHTRANSFORM profile_transform_new(GBytes *from, cmsUInt32Number from_type, GBytes *to,
                                    cmsUInt32Number to_type, cmsUInt32Number flags);
