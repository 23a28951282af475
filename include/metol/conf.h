/* The keys of those preferences of darktable's that change its pictures, for mt_piece_conf(). */
#pragma once

#define MT_CONF_SCALING "plugins/lighttable/export/pixel_interpolator"
#define MT_CONF_WARPING "plugins/lighttable/export/pixel_interpolator_warp"
#define MT_CONF_LUT_FOLDER "plugins/darkroom/lut3d/def_path"
#define MT_CONF_FDC_ISO "plugins/darkroom/demosaic/fdc_xover_iso"
/* Not one of darktable's: the folder that holds its darktablerc. It is always set. */
#define MT_CONF_FOLDER "configdir"
