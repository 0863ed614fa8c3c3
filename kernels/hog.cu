// A register hog: LIVE floats that must all stay alive across a loop.
//
// Every round reads and rewrites every value, so the compiler can drop none of them. It keeps as
// many as -maxrregcount allows in registers and spills the rest to local memory.
//
// With LIVE = 250 the compiler uses exactly the cap, from 24 to 255: the register count becomes
// a dial, and each block size either launches or gets error 701. With LIVE = 96 the values fit
// from a little over 100 registers up, which shows what spills and lost occupancy cost in time.
#include "launchmap_census.cuh"

__global__ void hog(float *y, const float *x, int n, int rounds, Census *census)
{
    if (launchmap_census(census))
        return;

    // One element a thread, so the total work is the same at every block size.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    const float seed = x[i];
    float live[LIVE];
#pragma unroll
    for (int k = 0; k < LIVE; k++)
        live[k] = seed + k;

    // Two multiply-adds a value, and no value waits for another. They drift only slowly, so one
    // that was lost would show in the output.
    const float damping = -seed / 4096;
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int k = 0; k < LIVE; k++)
            live[k] = fmaf(fmaf(live[k], damping, 1), live[k], seed);
    }

    float sum = 0;
#pragma unroll
    for (int k = 0; k < LIVE; k++)
        sum += live[k];
    y[i] = sum;
}
