#include "filters/nlmeans.cl"
