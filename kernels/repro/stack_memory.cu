// Error 2: out of memory, from a launch of one thread with a legal stack.
// The driver sets aside that stack for every thread that the card can hold at once.
#include "report.inc"

#include "deep.inc"

constexpr int stack_bytes = 400 * 1024;

int main()
{
    const cudaDeviceProp gpu = begin();
    deep<1024><<<1, 1>>>(0);
    expect(0, cudaGetLastError(), "1 KiB of stack");

    const size_t needed =
        size_t(stack_bytes) * gpu.multiProcessorCount * gpu.maxThreadsPerMultiProcessor;
    size_t available = 0, total = 0;
    cudaMemGetInfo(&available, &total);
    printf("%d SMs x %d threads x 400 KiB = %zu MiB, and %zu MiB are free\n",
           gpu.multiProcessorCount, gpu.maxThreadsPerMultiProcessor, needed >> 20, available >> 20);
    // A card with room for that much gives the error once a program's data takes some of it.
    const size_t too_little = needed / 10 * 9;
    if (available > too_little) {
        void *data = nullptr;
        expect(0, cudaMalloc(&data, available - too_little), "allocating until a tenth is lacking");
    }
    deep<stack_bytes><<<1, 1>>>(0);
    expect(2, cudaGetLastError(), "400 KiB of stack, one thread");
    return end();
}
