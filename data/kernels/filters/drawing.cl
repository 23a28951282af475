#include "drawing.h"
#include "planes.cl"

MT_STEP_KERNEL(drawing_ellipse, drawing_oval)
MT_STEP_KERNEL(drawing_between_nodes, drawing_lattice)
MT_STEP_KERNEL(drawing_gradient, drawing_ramp)
MT_STEP_KERNEL(drawing_stroke, drawing_lines)
MT_STEP_KERNEL(drawing_fill, drawing_lines)
MT_STEP_KERNEL(drawing_join, drawing_member)
