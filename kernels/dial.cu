// A register hog whose register count is a dial: it takes exactly what -maxrregcount allows.
//
// Volatile accesses keep their order, so every value is read before the first is written back, and
// must wait somewhere meanwhile. The compiler fills every register that it may use, and spills the
// rest. It computes nothing, which makes it quick to compile; hog.cu is the one to time.
#include "launchmap_census.cuh"

// With LIVE = 250, that is one more than any thread has registers.
#define HELD (LIVE + 6)

__global__ void hog(volatile float *values, Census *census)
{
    if (launchmap_census(census) || !values)
        return;

    float held[HELD];
#pragma unroll
    for (int k = 0; k < HELD; k++)
        held[k] = values[k];
#pragma unroll
    for (int k = 0; k < HELD; k++)
        values[k] = held[k];
}
