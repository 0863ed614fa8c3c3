__global__ void scale(float *y, const float *x, float a, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    constexpr int unroll = UNROLL;
#pragma unroll unroll
    for (int k = i; k < n; k += gridDim.x * blockDim.x)
        y[k] = a * x[k];
}
