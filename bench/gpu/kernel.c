#include "gpu/kernel.h"

#include "base/number.h"

bool kernel_load(struct gpu *gpu, const struct runtime *runtime, const void *cubin,
                 const char *symbol, struct kernel *kernel)
{
    *kernel = (struct kernel){
        .gpu = gpu, .runtime = runtime, .optin_bytes = UNKNOWN, .carveout_pct = UNKNOWN};
    if (runtime) {
        kernel->key = runtime_register(runtime, cubin, symbol);
        gpu_check(gpu, (CUresult)runtime->cudaGetFuncBySymbol(&kernel->function, kernel->key),
                  "cudaGetFuncBySymbol");
    } else if (GPU_CALL(gpu, cuModuleLoadData, &kernel->module, cubin)) {
        GPU_CALL(gpu, cuModuleGetFunction, &kernel->function, kernel->module, symbol);
    }
    return !gpu->failure &&
           GPU_CALL(gpu, cuFuncGetAttribute, &kernel->default_dynamic_bytes,
                    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, kernel->function);
}

void kernel_unload(struct kernel *kernel)
{
    struct gpu *gpu = kernel->gpu;
    if (kernel->key)
        runtime_unregister(kernel->runtime, kernel->key);
    if (kernel->module)
        GPU_CALL(gpu, cuModuleUnload, kernel->module);
    size_t stack_bytes = 0;
    if (gpu && GPU_CALL(gpu, cuCtxGetLimit, &stack_bytes, CU_LIMIT_STACK_SIZE) &&
        stack_bytes > gpu->default_stack_bytes)
        GPU_CALL(gpu, cuCtxSetLimit, CU_LIMIT_STACK_SIZE, gpu->default_stack_bytes);
    *kernel = (struct kernel){0};
}

/* The driver and the runtime give these two attributes the same numbers. */
static bool set_attribute(const struct kernel *kernel, CUfunction_attribute attribute, int value)
{
    if (kernel->runtime)
        return kernel->runtime->cudaFuncSetAttribute(kernel->key, (enum cudaFuncAttribute)attribute,
                                                     value) == cudaSuccess;
    return kernel->gpu->driver.cuFuncSetAttribute(kernel->function, attribute, value) ==
           CUDA_SUCCESS;
}

/* A refused opt-in leaves the default limit, as in a program that ignores that call's result. */
static void configure(struct kernel *kernel, const struct launch *launch)
{
    const CUfunction_attribute limit = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
    const int optin_bytes = launch->smem_optin ? (int)launch->dynamic_smem_bytes : UNKNOWN;
    if (optin_bytes != kernel->optin_bytes &&
        (optin_bytes == UNKNOWN || !set_attribute(kernel, limit, optin_bytes)))
        set_attribute(kernel, limit, kernel->default_dynamic_bytes);
    kernel->optin_bytes = optin_bytes;

    /* UNKNOWN is also CUDA's number for the default carve-out. */
    if (launch->carveout_pct != kernel->carveout_pct)
        set_attribute(kernel, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
                      launch->carveout_pct);
    kernel->carveout_pct = launch->carveout_pct;
}

static dim3 to_dim3(const int64_t shape[3])
{
    return (dim3){(unsigned)shape[0], (unsigned)shape[1], (unsigned)shape[2]};
}

static CUresult launch_by_driver(const struct kernel *kernel, const struct launch *launch,
                                 void **arguments)
{
    const struct driver *driver = &kernel->gpu->driver;
    const dim3 grid = to_dim3(launch->grid);
    const dim3 block = to_dim3(launch->block);
    const unsigned smem = (unsigned)launch->dynamic_smem_bytes;
    CUstream stream = kernel->gpu->stream;
    if (launch->cluster) {
        CUlaunchAttribute attributes[] = {
            {.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION,
             .value.clusterDim = {(unsigned)launch->cluster, 1, 1}},
            {.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value.cooperative = launch->cooperative},
        };
        const CUlaunchConfig config = {grid.x,  grid.y, grid.z, block.x,    block.y,
                                       block.z, smem,   stream, attributes, 2};
        return driver->cuLaunchKernelEx(&config, kernel->function, arguments, NULL);
    }
    if (launch->cooperative)
        return driver->cuLaunchCooperativeKernel(kernel->function, grid.x, grid.y, grid.z, block.x,
                                                 block.y, block.z, smem, stream, arguments);
    return driver->cuLaunchKernel(kernel->function, grid.x, grid.y, grid.z, block.x, block.y,
                                  block.z, smem, stream, arguments, NULL);
}

static cudaError_t launch_by_runtime(const struct kernel *kernel, const struct launch *launch,
                                     void **arguments)
{
    const struct runtime *runtime = kernel->runtime;
    const dim3 grid = to_dim3(launch->grid);
    const dim3 block = to_dim3(launch->block);
    const size_t smem = (size_t)launch->dynamic_smem_bytes;
    cudaStream_t stream = kernel->gpu->stream;
    if (launch->cluster) {
        cudaLaunchAttribute attributes[] = {
            {.id = cudaLaunchAttributeClusterDimension,
             .val.clusterDim = {(unsigned)launch->cluster, 1, 1}},
            {.id = cudaLaunchAttributeCooperative, .val.cooperative = launch->cooperative},
        };
        const cudaLaunchConfig_t config = {grid, block, smem, stream, attributes, 2};
        return runtime->cudaLaunchKernelExC(&config, kernel->key, arguments);
    }
    if (launch->cooperative)
        return runtime->cudaLaunchCooperativeKernel(kernel->key, grid, block, arguments, smem,
                                                    stream);
    return runtime->cudaLaunchKernel(kernel->key, grid, block, arguments, smem, stream);
}

int kernel_launch(struct kernel *kernel, const struct launch *launch, void **arguments)
{
    configure(kernel, launch);
    return kernel->runtime ? (int)launch_by_runtime(kernel, launch, arguments)
                           : (int)launch_by_driver(kernel, launch, arguments);
}

int kernel_blocks_per_sm(struct kernel *kernel, const struct launch *launch)
{
    configure(kernel, launch);
    const int64_t threads = launch_block_threads(launch);
    int blocks = 0;
    const bool answered =
        threads <= INT32_MAX && kernel->gpu->driver.cuOccupancyMaxActiveBlocksPerMultiprocessor(
                                    &blocks, kernel->function, (int)threads,
                                    (size_t)launch->dynamic_smem_bytes) == CUDA_SUCCESS;
    return answered ? blocks : UNKNOWN;
}
