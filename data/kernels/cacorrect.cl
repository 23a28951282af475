#include "cacorrect.h"
#include "filters/blur.cl"

MT_STEP_KERNEL(ca_green, ca_args)
MT_STEP_KERNEL(ca_sites, ca_args)
MT_STEP_KERNEL(ca_terms, ca_args)
MT_STEP_KERNEL(ca_correct, ca_args)
MT_STEP_KERNEL(ca_loss, ca_args)
MT_STEP_KERNEL(ca_restore, ca_args)
