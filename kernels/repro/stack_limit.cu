// Error 1: a thread's stack is past the documented limit of 512 KiB.
// It compiles, and even a launch of one thread is refused. Cure: put the array in global memory.
#include "report.inc"

#include "deep.inc"

int main()
{
    begin();
    deep<1024><<<1, 1>>>(0);
    expect(0, cudaGetLastError(), "1 KiB of stack");
    deep<600 * 1024><<<1, 1>>>(0);
    expect(1, cudaGetLastError(), "600 KiB of stack");
    return end();
}
