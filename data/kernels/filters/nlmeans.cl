#include "nlmeans.h"

MT_STEP_KERNEL(nlm_prepare, nlm_channel_args)
MT_STEP_KERNEL(nlm_distance, nlm_pair_args)
MT_STEP_KERNEL(nlm_sum_down, nlm_pair_args)
MT_STEP_KERNEL(nlm_weigh, nlm_pair_args)
MT_STEP_KERNEL(nlm_weigh_roughly, nlm_pair_args)
MT_STEP_KERNEL(nlm_accumulate, nlm_batch_args)
MT_STEP_KERNEL(nlm_finish, nlm_channel_args)
