// Loading any kernel that calls printf makes the driver move local memory, which changes the time
// of kernels that spill. nvbench has such a kernel. When both tools load this one before they
// allocate anything, it moves to the same place in both. It has hog's parameters and prints
// nothing.
__global__ void say(float *y, const float *, int n, int, void *)
{
    if (y)
        printf("%d\n", n);
}
