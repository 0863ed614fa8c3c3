// Goes wrong in the way that MISHAP names, at a block size of 64 only.
enum Mishap {
    NONE,
    FAULT,
    OVERRUN,
    NO_COMPILE,
    WRONG_VALUE,
    UNWRITTEN,
    NOT_A_NUMBER
};

static_assert(MISHAP != NO_COMPILE, "this variant is meant not to compile");

__global__ void mishap(int what, float *y, float *sum, const float *x, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const bool chosen = blockDim.x == 64 && i == 5;
    float value = 2 * x[i];
    if (chosen && what == FAULT)
        *(volatile float *)8 = value;
    // About three seconds, and then it ends by itself.
    for (const long long start = clock64(); chosen && what == OVERRUN;)
        if (clock64() - start > 5000000000LL)
            break;
    if (chosen && what == WRONG_VALUE)
        value += 1;
    if (chosen && what == NOT_A_NUMBER)
        value = nanf("");
    if (!chosen || what != UNWRITTEN)
        y[i] = value;
    sum[i] += x[i];
}
