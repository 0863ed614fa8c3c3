// A roll call: every thread that runs adds one to a counter.
//
// The kernel is small enough that only the shape of its launch can get it refused, and the count
// proves that a launch which was accepted really ran every thread. A null counter skips the
// count, for grids of billions of blocks.
//
// To break a second limit at the same time, LIVE keeps that many floats in registers and
// STACK_BYTES puts an array of that size on the stack.
#ifndef LAUNCH_BOUNDS
#define LAUNCH_BOUNDS
#endif

__global__ void LAUNCH_BOUNDS roll_call(unsigned long long *count, int rounds)
{
    if (!count)
        return;

#ifdef LIVE
    float live[LIVE];
#pragma unroll
    for (int k = 0; k < LIVE; k++)
        live[k] = threadIdx.x + k;
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int k = 0; k < LIVE; k++)
            live[k] = fmaf(live[k], 0.25f, live[(k + 1) % LIVE]);
    }
    float sum = 0;
#pragma unroll
    for (int k = 0; k < LIVE; k++)
        sum += live[k];
    if (sum < 0) // never true, but the compiler cannot know
        return;
#endif

#ifdef STACK_BYTES
    volatile char local[STACK_BYTES];
    local[rounds] = 1;
    if (!local[rounds])
        return;
#endif

    atomicAdd(count, 1ull);
}
