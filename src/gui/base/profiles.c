#include "base/profiles.h"

Profile *profile_open(GBytes *icc)
{
    return icc ? cmsOpenProfileFromMem(g_bytes_get_data(icc, NULL), g_bytes_get_size(icc))
               : cmsCreate_sRGBProfile();
}

cmsHTRANSFORM profile_transform_new(GBytes *from, cmsUInt32Number from_type, GBytes *to,
                                    cmsUInt32Number to_type, cmsUInt32Number flags)
{
    g_autoptr(Profile) source = profile_open(from), target = profile_open(to);
    return source && target
               ? cmsCreateTransform(source, from_type, target, to_type,
                                    INTENT_RELATIVE_COLORIMETRIC,
                                    flags | cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOCACHE)
               : NULL;
}
