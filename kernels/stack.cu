// A large array in a thread's own stack.
//
// The array is indexed by a value that is known only at run time, so it cannot live in
// registers. Before the launch the driver sets aside a stack of this size for every thread that
// the whole GPU can hold, however few the launch has. Where that does not fit in free memory the
// launch gets error 2. Past the limit for one thread it gets error 1.
__global__ void stack(int *y, int stride)
{
    const int count = STACK_BYTES / sizeof(int);
    volatile int local[count];
    const int at = threadIdx.x * stride % count;
    local[at] = 7;
    y[threadIdx.x] = local[at];
}
