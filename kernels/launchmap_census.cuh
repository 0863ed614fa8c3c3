// Counts how many blocks of a kernel are really on one SM at the same time, with no profiler.
//
// Give the kernel a last parameter `Census *census`, name it `census` in the sweep file, and
// start the kernel with
//
//     if (launchmap_census(census))
//         return;
//
// launchmap passes a null pointer when it times the kernel, and a real one when it counts. So the
// binary that is counted is the one that is timed, with the same registers and shared memory.
#pragma once

struct Census {
    unsigned most;          // the most blocks seen together on any one SM
    unsigned present[1023]; // blocks on each SM right now
};

__device__ __forceinline__ bool launchmap_census(Census *census)
{
    if (!census)
        return false;
    if ((threadIdx.x | threadIdx.y | threadIdx.z) == 0) {
        unsigned sm;
        asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
        atomicMax(&census->most, atomicAdd(&census->present[sm], 1u) + 1);

        // Stay long enough for the SM to fill up around this block.
        const unsigned start = (unsigned)clock();
        while ((unsigned)clock() - start < 60000u) {
        }
        atomicSub(&census->present[sm], 1u);
        __threadfence();
    }
    // A warp that left early would free its registers for another block.
    __syncthreads();
    return true;
}
