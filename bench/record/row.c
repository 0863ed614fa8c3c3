#include "record/row.h"

#include "base/number.h"
#include "record/columns.h"

struct row row_empty(void)
{
    struct row row = {0};
    for (size_t i = 0; i < column_count; i++)
        column_clear(&columns[i], &row);
    return row;
}

struct launch row_launch(const struct row *row)
{
    return (struct launch){
        .block = {row->block_x, row->block_y, row->block_z},
        .grid = {row->grid_x, row->grid_y, row->grid_z},
        .dynamic_smem_bytes = row->dynamic_smem_bytes,
        .smem_optin = row->smem_optin == 1,
        .carveout_pct = row->carveout_pct,
        .cooperative = row->cooperative == 1,
        .cluster = row->cluster == UNKNOWN ? 0 : row->cluster,
    };
}

static bool differ(int32_t measured, int32_t predicted)
{
    return measured != UNKNOWN && predicted != UNKNOWN && measured != predicted;
}

bool row_disagrees(const struct row *row)
{
    return differ(row->code, row->predicted_code) ||
           differ(row->blocks_per_sm, row->predicted_blocks_per_sm);
}
