/* Whether a device computes as the CPU does. Drivers' own claims are not to be trusted. */
#pragma once

#include "common/opencl/device.h"

gboolean mt_probe_arithmetic(mt_device *device, gboolean *exact, GError **error);
