/* The things that a sweep can vary, and where a row stands on each. */
#pragma once

#include "record/table.h"

/* Defines follow: the table's first is AXIS_PARAMS, its second AXIS_PARAMS + 1. */
enum table_axis {
    AXIS_CASE,
    AXIS_KERNEL,
    AXIS_API,
    AXIS_OPTIN,
    AXIS_COOPERATIVE,
    AXIS_LAUNCHES,
    AXIS_CAP, /* rows can be neighbours along this axis and all later ones */
    AXIS_BOUNDS,
    AXIS_CARVEOUT,
    AXIS_CLUSTER,
    AXIS_SMEM,
    AXIS_BLOCK,
    AXIS_BLOCK_Y,
    AXIS_BLOCK_Z,
    AXIS_GRID,
    AXIS_GRID_Y,
    AXIS_GRID_Z,
    AXIS_PARAMS,
};

/* Both empty where nothing was asked for, such as no cap. */
struct position {
    const char *text; /* a name, a symbol such as `optin+1`, a define that is no number; or NULL */
    double number;    /* or NaN */
};

size_t axis_count(const struct table *table);

/* Its column, but "block" and "grid" for block_x and grid_x. Free it. */
char *axis_name(const struct table *table, size_t axis);

struct position axis_position(const struct row *row, size_t axis);

/* For each axis, whether any two rows differ on it, in symbol or in number. Free it. */
bool *axis_find_varying(const struct table *table);

/* Whether both are dimensions of the block, or both of the grid, and so share one symbol. */
bool axis_shares_symbol(size_t a, size_t b);

/* Orders by what was asked for: nothing, then numbers, then texts whatever their numbers. */
int position_compare(struct position a, struct position b);
