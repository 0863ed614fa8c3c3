// C = A * B for square matrices, a tile at a time through shared memory.
// A whole program with a main(), so launchmap compiles it with nvcc.
#include <cstdio>
#include <vector>

#ifndef TILE
#define TILE 16
#endif

__global__ void matmul(const float *A, const float *B, float *C, int n)
{
    __shared__ float tileA[TILE][TILE];
    __shared__ float tileB[TILE][TILE];

    int row = blockIdx.y * TILE + threadIdx.y;
    int col = blockIdx.x * TILE + threadIdx.x;
    float sum = 0.0f;

    for (int start = 0; start < n; start += TILE) {
        int colA = start + threadIdx.x;
        int rowB = start + threadIdx.y;
        tileA[threadIdx.y][threadIdx.x] = row < n && colA < n ? A[row * n + colA] : 0.0f;
        tileB[threadIdx.y][threadIdx.x] = rowB < n && col < n ? B[rowB * n + col] : 0.0f;
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += tileA[threadIdx.y][k] * tileB[k][threadIdx.x];
        __syncthreads();
    }
    if (row < n && col < n)
        C[row * n + col] = sum;
}

int main()
{
    const int n = 512;
    std::vector<float> host(n * n, 1.0f);
    size_t bytes = host.size() * sizeof(float);
    float *A, *C;
    cudaMalloc(&A, bytes);
    cudaMalloc(&C, bytes);
    cudaMemcpy(A, host.data(), bytes, cudaMemcpyHostToDevice);

    int tiles = (n + TILE - 1) / TILE;
    matmul<<<dim3(tiles, tiles), dim3(TILE, TILE)>>>(A, A, C, n);

    cudaMemcpy(host.data(), C, bytes, cudaMemcpyDeviceToHost);
    printf("%s: C[0] = %g, expected %d\n", cudaGetErrorString(cudaGetLastError()), host[0], n);
    return host[0] == n ? 0 : 1;
}
