// Shared memory against occupancy, with a kernel that does nothing but wait for memory.
//
// Each warp follows a chain of loads in which every address comes from the load before. One warp
// cannot go faster, so the only way to get more done is to have more warps on the SM. The kernel
// never touches its dynamic shared memory. Asking for it is enough to keep other blocks out, and
// each block that is kept out shows as a step in the time.
#include "launchmap_census.cuh"

__global__ void chase(unsigned *y, const unsigned *next, unsigned links, int n, int hops,
                      Census *census)
{
    if (launchmap_census(census))
        return;

    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    // The load goes past L1, which shares its space with shared memory and would blur the steps.
    const unsigned warp = i / 32;
    unsigned at = 0;
    for (int hop = 0; hop < hops; hop++)
        at = __ldcg(&next[(at + warp + hop) % links]);

#if STATIC_BYTES
    // Static shared memory counts against the same limits as dynamic.
    __shared__ volatile unsigned staging[STATIC_BYTES / sizeof(unsigned)];
    staging[threadIdx.x] = at;
    at = staging[threadIdx.x];
#endif
    y[i] = at;
}
