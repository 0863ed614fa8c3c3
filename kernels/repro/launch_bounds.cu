// Error 1: the block is wider than the kernel's __launch_bounds__.
// This is often given as a way to get 701. It gives 1, however few registers the kernel has.
#include "report.inc"

__global__ void __launch_bounds__(256) bounded() {}

int main()
{
    begin();
    bounded<<<1, 256>>>();
    expect(0, cudaGetLastError(), "256 threads, the bound");
    bounded<<<1, 257>>>();
    expect(1, cudaGetLastError(), "257 threads");
    return end();
}
