// One step of heat diffusion on a 2D plate. The border cells are left as they are.
template <typename T>
__global__ void stencil(const T *in, T *out, int width, int height, float alpha)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
        return;

    int i = y * width + x;
    T around = in[i - 1] + in[i + 1] + in[i - width] + in[i + width];
    out[i] = in[i] + alpha * (around - 4 * in[i]);
}
