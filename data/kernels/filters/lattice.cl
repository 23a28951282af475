#include "lattice.h"

MT_STEP_KERNEL(lattice_down, lattice_axis)
MT_STEP_KERNEL(lattice_across, lattice_axis)
