#include "probe.h"

kernel void probe(global float *results)
{
    if (get_global_id(1) == 0)
        mt_probe(results, (int)get_global_id(0));
}
