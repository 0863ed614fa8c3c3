// Error @CODE@: a block of few threads is past the limit of 64 in z.
// The number depends on the library, not the card: 9 up to CUDA 12, and 1 from CUDA 13.
#include "report.inc"

__global__ void idle() {}

int main()
{
    begin();
    idle<<<1, dim3(1, 1, 64)>>>();
    expect(0, cudaGetLastError(), "a block of 1 x 1 x 64");
    idle<<<1, dim3(1, 1, 65)>>>();
    expect(@CODE@, cudaGetLastError(), "a block of 1 x 1 x 65");
    return end();
}
