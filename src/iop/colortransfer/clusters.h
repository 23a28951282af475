/* Clusters of colours in the plane of a* and b*. */
#pragma once

#include "kernels/angle.h"

#include "params.h"

typedef struct {
    int count;
    mt_vec2 means[MOST_CLUSTERS], deviations[MOST_CLUSTERS];
} clusters;

int nearest_cluster(const clusters *c, mt_vec2 colour);
/* Ten rounds of Lloyd's k-means, which is where darktable stops. */
clusters find_clusters(const mt_vec2 *colours, gsize count, int wanted);
