// Error 1: a block asks for more shared memory than it may have.
// The limit is 48 KiB on every card until the kernel opts in to the card's own, larger limit.
#include "report.inc"

__global__ void tile() {}

int main()
{
    const cudaDeviceProp gpu = begin();
    const int plain = gpu.sharedMemPerBlock;
    const int most = gpu.sharedMemPerBlockOptin;
    printf("a block may have %d bytes, or %d after opting in\n", plain, most);
    tile<<<1, 32, plain>>>();
    expect(0, cudaGetLastError(), "at the default limit");
    tile<<<1, 32, plain + 1>>>();
    expect(1, cudaGetLastError(), "one byte more");
    if (most > plain) {
        expect(0, cudaFuncSetAttribute(tile, cudaFuncAttributeMaxDynamicSharedMemorySize, most),
               "opting in");
        tile<<<1, 32, most>>>();
        expect(0, cudaGetLastError(), "at the opt-in limit");
        tile<<<1, 32, most + 1>>>();
        expect(1, cudaGetLastError(), "one byte more");
    }
    return end();
}
