// Error 701: a block needs more registers than one block may have.
// 1024 threads leave at most 64 registers each, and the compiler, which is not told the block
// size, takes more. Cures: a smaller block, __launch_bounds__(1024) or -maxrregcount=64.
#include "report.inc"

#include "hog.inc"

int main()
{
    begin();
    const int widest = widest_block();
    hog<<<1, widest>>>(4);
    expect(0, cudaGetLastError(), "the widest block");
    hog<<<1, widest + 1>>>(4);
    expect(701, cudaGetLastError(), "one thread more");
    hog<<<1, 1024>>>(4);
    expect(701, cudaGetLastError(), "1024 threads");
    return end();
}
