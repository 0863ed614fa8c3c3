#include "record/axis.h"

#include "base/array.h"
#include "base/number.h"
#include "record/columns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[AXIS_PARAMS] = {
    [AXIS_CASE] = "case",
    [AXIS_KERNEL] = "kernel",
    [AXIS_API] = "api",
    [AXIS_OPTIN] = "smem_optin",
    [AXIS_COOPERATIVE] = "cooperative",
    [AXIS_LAUNCHES] = "launches",
    [AXIS_CAP] = "maxrregcount",
    [AXIS_BOUNDS] = "launch_bounds",
    [AXIS_CARVEOUT] = "carveout_pct",
    [AXIS_CLUSTER] = "cluster",
    [AXIS_SMEM] = "dynamic_smem_bytes",
    [AXIS_BLOCK] = "block",
    [AXIS_BLOCK_Y] = "block_y",
    [AXIS_BLOCK_Z] = "block_z",
    [AXIS_GRID] = "grid",
    [AXIS_GRID_Y] = "grid_y",
    [AXIS_GRID_Z] = "grid_z",
};

size_t axis_count(const struct table *table)
{
    return AXIS_PARAMS + table->params.count;
}

char *axis_name(const struct table *table, size_t axis)
{
    if (axis < AXIS_PARAMS)
        return text_copy(names[axis]);
    return text_format(COLUMN_PARAM_PREFIX "%s", table->params.items[axis - AXIS_PARAMS]);
}

static struct position position_of(const char *text, int64_t number)
{
    return (struct position){text && *text ? text : NULL, number == UNKNOWN ? NAN : (double)number};
}

static struct position param_position(const char *text)
{
    double number = 0;
    /* Most are short whole numbers, and a large table asks millions of times. */
    const char *at = text;
    while (at && at < text + 9 && *at >= '0' && *at <= '9')
        number = 10 * number + (*at++ - '0');
    if (at != text && !*at)
        return (struct position){NULL, number};
    if (text && number_parse_real(text, &number))
        return (struct position){NULL, number};
    return position_of(text, UNKNOWN);
}

struct position axis_position(const struct row *row, size_t axis)
{
    switch (axis) {
    case AXIS_CASE:
        return position_of(row->case_name, UNKNOWN);
    case AXIS_KERNEL:
        return position_of(row->kernel, UNKNOWN);
    case AXIS_API:
        return position_of(row->api == UNKNOWN ? NULL : api_name((enum api)row->api), UNKNOWN);
    case AXIS_OPTIN:
        return position_of(NULL, row->smem_optin == 1);
    case AXIS_COOPERATIVE:
        return position_of(NULL, row->cooperative == 1);
    case AXIS_LAUNCHES:
        return position_of(NULL, number_max(row->launches, 1));
    case AXIS_CAP:
        return position_of(NULL, row->maxrregcount);
    case AXIS_BOUNDS:
        return position_of(NULL, row->launch_bounds);
    case AXIS_CARVEOUT:
        return position_of(NULL, row->carveout_pct);
    case AXIS_CLUSTER:
        return position_of(NULL, row->cluster);
    case AXIS_SMEM:
        return position_of(row->smem_symbol, row->dynamic_smem_bytes);
    case AXIS_BLOCK:
        return position_of(row->block_symbol, row->block_x);
    case AXIS_BLOCK_Y:
        return position_of(row->block_symbol, row->block_y);
    case AXIS_BLOCK_Z:
        return position_of(row->block_symbol, row->block_z);
    case AXIS_GRID:
        return position_of(row->grid_symbol, row->grid_x);
    case AXIS_GRID_Y:
        return position_of(row->grid_symbol, row->grid_y);
    case AXIS_GRID_Z:
        return position_of(row->grid_symbol, row->grid_z);
    default:
        return param_position(row->params[axis - AXIS_PARAMS]);
    }
}

bool *axis_find_varying(const struct table *table)
{
    const size_t count = axis_count(table);
    bool *varies = array_new(count, sizeof(bool));
    struct position *first = array_new(count, sizeof(struct position));
    /* Row by row, since a large table is far larger than the processor's cache. */
    for (size_t i = 0; i < table->row_count; i++)
        for (size_t axis = 0; axis < count; axis++) {
            if (varies[axis])
                continue;
            const struct position position = axis_position(&table->rows[i], axis);
            if (i == 0)
                first[axis] = position;
            varies[axis] = position_compare(first[axis], position) != 0 ||
                           islessgreater(first[axis].number, position.number);
        }
    free(first);
    return varies;
}

static size_t first_dimension(size_t axis)
{
    if (axis >= AXIS_BLOCK && axis <= AXIS_BLOCK_Z)
        return AXIS_BLOCK;
    return axis >= AXIS_GRID && axis <= AXIS_GRID_Z ? AXIS_GRID : axis;
}

bool axis_shares_symbol(size_t a, size_t b)
{
    return first_dimension(a) == first_dimension(b);
}

int position_compare(struct position a, struct position b)
{
    if (a.text && b.text)
        return a.text == b.text ? 0 : strcmp(a.text, b.text);
    if (a.text || b.text)
        return a.text ? 1 : -1;
    if (isnan(a.number) || isnan(b.number))
        return !isnan(a.number) - !isnan(b.number);
    return (a.number > b.number) - (a.number < b.number);
}
