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

static struct setting setting_of(const char *text, int64_t number)
{
    return (struct setting){text && *text ? text : NULL, number == UNKNOWN ? NAN : (double)number};
}

static struct setting param_setting(const char *text)
{
    double number = 0;
    /* Most are short whole numbers, and a large table asks millions of times. */
    const char *at = text;
    while (at && at < text + 9 && *at >= '0' && *at <= '9')
        number = 10 * number + (*at++ - '0');
    if (at != text && !*at)
        return (struct setting){NULL, number};
    if (text && number_parse_real(text, &number))
        return (struct setting){NULL, number};
    return setting_of(text, UNKNOWN);
}

struct setting axis_setting(const struct row *row, size_t axis)
{
    switch (axis) {
    case AXIS_CASE:
        return setting_of(row->case_name, UNKNOWN);
    case AXIS_KERNEL:
        return setting_of(row->kernel, UNKNOWN);
    case AXIS_API:
        return setting_of(row->api == UNKNOWN ? NULL : api_name((enum api)row->api), UNKNOWN);
    case AXIS_OPTIN:
        return setting_of(NULL, row->smem_optin == 1);
    case AXIS_COOPERATIVE:
        return setting_of(NULL, row->cooperative == 1);
    case AXIS_LAUNCHES:
        return setting_of(NULL, number_max(row->launches, 1));
    case AXIS_CAP:
        return setting_of(NULL, row->maxrregcount);
    case AXIS_BOUNDS:
        return setting_of(NULL, row->launch_bounds);
    case AXIS_CARVEOUT:
        return setting_of(NULL, row->carveout_pct);
    case AXIS_CLUSTER:
        return setting_of(NULL, row->cluster);
    case AXIS_SMEM:
        return setting_of(row->smem_symbol, row->dynamic_smem_bytes);
    case AXIS_BLOCK:
        return setting_of(row->block_symbol, row->block_x);
    case AXIS_BLOCK_Y:
        return setting_of(row->block_symbol, row->block_y);
    case AXIS_BLOCK_Z:
        return setting_of(row->block_symbol, row->block_z);
    case AXIS_GRID:
        return setting_of(row->grid_symbol, row->grid_x);
    case AXIS_GRID_Y:
        return setting_of(row->grid_symbol, row->grid_y);
    case AXIS_GRID_Z:
        return setting_of(row->grid_symbol, row->grid_z);
    default:
        return param_setting(row->params[axis - AXIS_PARAMS]);
    }
}

bool *axis_find_varying(const struct table *table)
{
    const size_t count = axis_count(table);
    bool *varies = array_new(count, sizeof(bool));
    struct setting *first = array_new(count, sizeof(struct setting));
    /* Row by row, since a large table is far larger than the processor's cache. */
    for (size_t i = 0; i < table->row_count; i++)
        for (size_t axis = 0; axis < count; axis++) {
            if (varies[axis])
                continue;
            const struct setting setting = axis_setting(&table->rows[i], axis);
            if (i == 0)
                first[axis] = setting;
            varies[axis] = setting_compare(first[axis], setting) != 0 ||
                           islessgreater(first[axis].number, setting.number);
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

int setting_compare(struct setting a, struct setting b)
{
    if (a.text && b.text)
        return a.text == b.text ? 0 : strcmp(a.text, b.text);
    if (a.text || b.text)
        return a.text ? 1 : -1;
    if (isnan(a.number) || isnan(b.number))
        return !isnan(a.number) - !isnan(b.number);
    return (a.number > b.number) - (a.number < b.number);
}
