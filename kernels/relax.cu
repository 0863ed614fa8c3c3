// A grid-wide sync, and why it limits the grid.
//
// Each step replaces every cell of a ring by the mean of its two neighbours, so a step may start
// only when all blocks have finished the one before. grid.sync() waits for that. A block that was
// still queued could never arrive, so a cooperative launch is refused, with error 720, unless all
// of its blocks fit on the GPU at once.
//
// The usual way out is one plain launch a step: the end of a kernel is a grid-wide sync too.
#include "launchmap_census.cuh"

// Without libcu++, which a grid sync does not need, this file compiles ten times as fast.
#define _CG_LIMIT_INCLUDED_DEPENDENCIES
#include <cooperative_groups.h>

// Enough arithmetic a cell that the register cap decides how many blocks fit.
__device__ __forceinline__ float blend(float left, float right, int rounds)
{
    float live[LIVE];
#pragma unroll
    for (int k = 0; k < LIVE; k++)
        live[k] = k % 2 ? left + k : right - k;
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int k = 0; k < LIVE; k++)
            live[k] = 0.5f * (live[k] + live[(k + 1) % LIVE]);
    }
    float sum = 0;
#pragma unroll
    for (int k = 0; k < LIVE; k++)
        sum += live[k];
    return sum / LIVE;
}

// A grid-stride loop, so that a grid of any size covers the ring.
__device__ __forceinline__ void step(float *to, const float *from, int n, int rounds)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        to[i] = blend(from[i ? i - 1 : n - 1], from[i + 1 < n ? i + 1 : 0], rounds);
}

__global__ void relax(float *a, float *b, int n, int rounds, int steps, Census *census)
{
    if (launchmap_census(census))
        return;
    for (int done = 0; done < steps; done++) {
        if (done)
            cooperative_groups::this_grid().sync();
        step(done % 2 ? a : b, done % 2 ? b : a, n, rounds);
    }
}
