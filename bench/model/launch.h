/* What the model is asked about: a compiled kernel, a launch of it, and the API that launches. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum api {
    API_DRIVER,
    API_RUNTIME12,
    API_RUNTIME13,
    API_COUNT,
};

const char *api_name(enum api api);
bool api_parse(const char *text, enum api *api);

/* What the compiler made. Zero means none. */
struct kernel_usage {
    int regs;
    int static_smem_bytes, stack_bytes, spill_store_bytes, spill_load_bytes;
    int barriers;
    int launch_bounds; /* the most threads a block may have, from __launch_bounds__ */
};

struct launch {
    int64_t block[3], grid[3];  /* each from 0 to UINT32_MAX, as in a dim3 */
    int64_t dynamic_smem_bytes; /* from 0 to UINT32_MAX */
    bool smem_optin;  /* the kernel's dynamic limit is first raised to dynamic_smem_bytes */
    int carveout_pct; /* or UNKNOWN for the driver's default */
    bool cooperative;
    int cluster; /* blocks in a cluster, along x; 0 for none */
};

/* One block of `threads` threads, with no options. */
struct launch launch_plain(int64_t threads);

/* These stop at INT64_MAX. */
int64_t launch_block_threads(const struct launch *launch);
int64_t launch_grid_blocks(const struct launch *launch);
