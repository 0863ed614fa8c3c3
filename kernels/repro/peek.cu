// A refused launch is not sticky: the context lives, and the next legal launch runs.
// It can look sticky, since a launch that succeeds does not clear the last error.
// cudaPeekAtLastError leaves that error in place; cudaGetLastError takes it away.
#include "report.inc"

#include "hog.inc"

__device__ int runs;

__global__ void legal()
{
    runs++;
}

int main()
{
    begin();
    widest_block();
    hog<<<1, 1024>>>(4);
    expect(701, cudaPeekAtLastError(), "refused launch, then cudaPeekAtLastError");
    legal<<<1, 1>>>();
    expect(701, cudaPeekAtLastError(), "legal launch, then cudaPeekAtLastError: the old error");
    expect(701, cudaGetLastError(), "cudaGetLastError, which clears it");

    hog<<<1, 1024>>>(4);
    expect(701, cudaGetLastError(), "refused launch, then cudaGetLastError");
    legal<<<1, 1>>>();
    expect(0, cudaGetLastError(), "legal launch, then cudaGetLastError");

    int count = 0;
    expect(0, cudaMemcpyFromSymbol(&count, runs, sizeof count), "reading the count of runs");
    printf("%d of the 2 legal launches ran\n", count);
    surprises += count != 2;
    return end();
}
