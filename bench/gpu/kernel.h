/* A kernel loaded on the GPU through one API, and its launches. */
#pragma once

#include "gpu/context.h"
#include "gpu/runtime.h"

struct kernel {
    struct gpu *gpu;
    const struct runtime *runtime; /* NULL for the driver API */
    CUmodule module;
    void *key; /* the runtime's name for it */
    CUfunction function;
    int default_dynamic_bytes;
    int optin_bytes, carveout_pct; /* as last set; UNKNOWN for the default */
};

/* Fills a zeroed kernel; a failure is kept in the gpu. Cubin and symbol must outlive it. */
bool kernel_load(struct gpu *gpu, const struct runtime *runtime, const void *cubin,
                 const char *symbol, struct kernel *kernel);

/* Also gives back any stack memory that its launches made the driver set aside. */
void kernel_unload(struct kernel *kernel);

/* Queues the launch, whatever its chances, and returns the code that the API gave. */
int kernel_launch(struct kernel *kernel, const struct launch *launch, void **arguments);

/* The driver's occupancy answer, or UNKNOWN where it gives none. */
int kernel_blocks_per_sm(struct kernel *kernel, const struct launch *launch);
