// Error 720, "too many blocks", from a cooperative launch of one block.
// The block has too many registers, so the card holds none of them. A plain launch says 701.
#include "report.inc"

#include "hog.inc"

int main()
{
    begin();
    int rounds = 4;
    void *arguments[] = {&rounds};
    expect(0, cudaLaunchCooperativeKernel((void *)hog, 1, widest_block(), arguments),
           "the widest block");
    expect(720, cudaLaunchCooperativeKernel((void *)hog, 1, 1024, arguments), "1024 threads");
    return end();
}
