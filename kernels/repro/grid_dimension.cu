// Error @CODE@: a grid dimension is zero, as integer division leaves it, or past its limit.
// The number depends on the library, not the card: 9 up to CUDA 12, and 1 from CUDA 13.
#include "report.inc"

__global__ void idle() {}

int main()
{
    begin();
    const int items = 100, block = 256;
    idle<<<(items + block - 1) / block, block>>>();
    expect(0, cudaGetLastError(), "100 items / 256, rounded up: a grid of 1");
    idle<<<items / block, block>>>();
    expect(@CODE@, cudaGetLastError(), "100 items / 256, rounded down: a grid of 0");
    idle<<<dim3(1, 65535), 32>>>();
    expect(0, cudaGetLastError(), "a grid of 1 x 65535");
    idle<<<dim3(1, 65536), 32>>>();
    expect(@CODE@, cudaGetLastError(), "a grid of 1 x 65536");
    return end();
}
