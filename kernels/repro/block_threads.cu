// Error @CODE@: a block has more than 1024 threads, though each dimension is legal.
// The number depends on the library, not the card: 9 up to CUDA 12, and 1 from CUDA 13.
#include "report.inc"

__global__ void idle() {}

int main()
{
    begin();
    idle<<<1, dim3(32, 32)>>>();
    expect(0, cudaGetLastError(), "a block of 32 x 32");
    idle<<<1, dim3(33, 32)>>>();
    expect(@CODE@, cudaGetLastError(), "a block of 33 x 32");
    return end();
}
