// nvcc -arch=sm_90 -o 9-block_dimension 9-block_dimension.cu && ./9-block_dimension
//
// Error 9: a block of few threads is past the limit of 64 in z.
// The number depends on the library, not the card: 9 up to CUDA 12, and 1 from CUDA 13.
#include <cstdio>
#include <cstdlib>
#include <ctime>

static int surprises = 0;

// Prints what a call returned, and counts it if that is not what this program says it will be.
static void expect(int wanted, cudaError_t got, const char *what)
{
    printf("%-58s %3d %s%s\n", what, got, cudaGetErrorName(got), got == wanted ? "" : " (!)");
    surprises += got != wanted;
}

// Prints the head of the transcript.
static cudaDeviceProp begin()
{
    cudaDeviceProp gpu;
    const cudaError_t status = cudaGetDeviceProperties(&gpu, 0);
    if (status != cudaSuccess) {
        fprintf(stderr, "no usable GPU: %s\n", cudaGetErrorString(status));
        exit(3);
    }
    int driver = 0;
    cudaDriverGetVersion(&driver);
    char date[32];
    const time_t now = time(nullptr);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    printf("device:  %s, compute capability %d.%d\n", gpu.name, gpu.major, gpu.minor);
    printf("driver:  for CUDA %d.%d\n", driver / 1000, driver % 1000 / 10);
    printf("toolkit: nvcc %d.%d.%d\n", __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__,
           __CUDACC_VER_BUILD__);
    printf("command: nvcc -arch=sm_90 -o 9-block_dimension 9-block_dimension.cu && "
           "./9-block_dimension\ndate:    %s\n\n",
           date);
    return gpu;
}

// A refused launch leaves the context healthy, so the last synchronization succeeds.
static int end()
{
    expect(0, cudaDeviceSynchronize(), "cudaDeviceSynchronize");
    printf("\n%s error 9: \"%s\"\n", surprises ? "Did NOT reproduce" : "Reproduced",
           cudaGetErrorString(cudaError_t(9)));
    return surprises != 0;
}

__global__ void idle()
{
}

int main()
{
    begin();
    idle<<<1, dim3(1, 1, 64)>>>();
    expect(0, cudaGetLastError(), "a block of 1 x 1 x 64");
    idle<<<1, dim3(1, 1, 65)>>>();
    expect(9, cudaGetLastError(), "a block of 1 x 1 x 65");
    return end();
}
