// Error 720, "too many blocks", from a cooperative launch of one block.
// The block has too much shared memory, so the card holds none of them. A plain launch says 1.
#include "report.inc"

__global__ void tile() {}

int main()
{
    begin();
    expect(0, cudaLaunchCooperativeKernel((void *)tile, 1, 32, nullptr, 48 * 1024), "48 KiB");
    expect(720, cudaLaunchCooperativeKernel((void *)tile, 1, 32, nullptr, 52 * 1024),
           "52 KiB, with no opt-in");
    return end();
}
