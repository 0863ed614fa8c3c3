__device__ char result;

// An array that is indexed at run time cannot live in registers, so it goes on the stack.
template <int bytes> __global__ void deep(int index)
{
    volatile char local[bytes];
    local[index] = 1;
    result = local[index];
}
