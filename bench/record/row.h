/* One result row. The column table in columns.c says what each field means. */
#pragma once

#include "model/launch.h"

#include <stddef.h>
#include <stdint.h>

enum {
    RECORD_FORMAT = 1
};

enum row_source {
    SOURCE_MEASURED,
    SOURCE_PREDICTED,
};

enum row_status {
    STATUS_OK,
    STATUS_REFUSED,
    STATUS_COMPILE_ERROR,
    STATUS_FAULT,
    STATUS_TIMEOUT,
    STATUS_WRONG_OUTPUT,
    STATUS_UNTRIED,
    STATUS_COUNT,
};

/* An empty cell is UNKNOWN in an integer, NaN in a real and NULL in a text. A row owns none of
 * its texts. */
struct row {
    const char *device, *cc, *sweep, *case_name, *kernel;
    const char *block_symbol, *grid_symbol, *smem_symbol;
    const char *cause, *limiter, *doubt, *message;
    const char *const *params; /* one for each of the table's param_ columns */
    int64_t point, timed_as;
    int64_t block_x, block_y, block_z, grid_x, grid_y, grid_z, dynamic_smem_bytes;
    double occupancy, time_us, noise_pct, repeat_time_us;
    int32_t format;
    int32_t source; /* enum row_source */
    int32_t api;    /* enum api */
    int32_t status; /* enum row_status */
    int32_t sms;
    int32_t maxrregcount, launch_bounds, smem_optin, carveout_pct, cooperative, cluster, launches;
    int32_t regs, spill_store_bytes, spill_load_bytes, stack_bytes, static_smem_bytes;
    int32_t predicted_code, predicted_blocks_per_sm;
    int32_t code, blocks_per_sm, resident_blocks_per_sm;
    int32_t samples;
};

/* Every cell empty. */
struct row row_empty(void);

/* The launch that a row describes. Its block, grid and shared memory must be known. */
struct launch row_launch(const struct row *row);

/* True for a measured row whose launch code, or whose occupancy answer from the driver, is not
 * what the model said. */
bool row_disagrees(const struct row *row);
