#include "record/series.h"

#include "base/array.h"
#include "record/axis.h"

#include <math.h>
#include <stdlib.h>

/* The settings of every row on the axes that vary; the others cannot tell rows apart. */
struct grid {
    size_t *axes, width;
    struct setting *settings; /* `width` for each row */
    size_t moving;            /* an index into `axes` */
    bool *by_number, *ignored;
};

static int compare_series(const struct grid *grid, size_t a, size_t b)
{
    for (size_t i = 0; i < grid->width; i++) {
        if (grid->ignored[i])
            continue;
        struct setting first = grid->settings[a * grid->width + i];
        struct setting second = grid->settings[b * grid->width + i];
        if (grid->by_number[i])
            first.text = second.text = NULL;
        const int order = setting_compare(first, second);
        if (order)
            return order;
    }
    return 0;
}

static double moving_value(const struct grid *grid, size_t row)
{
    return grid->settings[row * grid->width + grid->moving].number;
}

static int compare_rows(const void *first, const void *second, void *context)
{
    const size_t a = *(const size_t *)first;
    const size_t b = *(const size_t *)second;
    const int order = compare_series(context, a, b);
    if (order)
        return order;
    const double step = moving_value(context, a) - moving_value(context, b);
    return step != 0 ? (step > 0) - (step < 0) : (a > b) - (a < b);
}

static void visit_axis(const struct table *table, struct grid *grid, neighbours_visitor *visit,
                       void *context)
{
    const size_t axis = grid->axes[grid->moving];
    for (size_t i = 0; i < grid->width; i++) {
        grid->by_number[i] = axis_shares_symbol(grid->axes[i], axis);
        /* The number of launches may follow a define. */
        grid->ignored[i] =
            i == grid->moving || (grid->axes[i] == AXIS_LAUNCHES && axis >= AXIS_PARAMS);
    }
    size_t *order = array_new(table->row_count, sizeof(size_t));
    size_t count = 0;
    for (size_t i = 0; i < table->row_count; i++)
        if (!isnan(moving_value(grid, i)))
            order[count++] = i;
    qsort_r(order, count, sizeof(size_t), compare_rows, grid);
    char *name = axis_name(table, axis);
    for (size_t i = 1; i < count; i++) {
        const struct neighbours pair = {
            .low = &table->rows[order[i - 1]],
            .high = &table->rows[order[i]],
            .axis = name,
            .low_value = moving_value(grid, order[i - 1]),
            .high_value = moving_value(grid, order[i]),
            .axis_index = axis,
        };
        if (pair.low_value < pair.high_value && compare_series(grid, order[i - 1], order[i]) == 0)
            visit(&pair, context);
    }
    free(name);
    free(order);
}

void series_visit_neighbours(const struct table *table, neighbours_visitor *visit, void *context)
{
    if (table->row_count < 2)
        return;
    struct grid grid = {0};
    bool *varies = axis_find_varying(table);
    for (size_t axis = 0; axis < axis_count(table); axis++)
        if (varies[axis])
            *ARRAY_PUSH(grid.axes, grid.width) = axis;
    free(varies);
    grid.settings = array_new(table->row_count * grid.width, sizeof(struct setting));
    grid.by_number = array_new(grid.width, sizeof(bool));
    grid.ignored = array_new(grid.width, sizeof(bool));
    for (size_t row = 0; row < table->row_count; row++)
        for (size_t i = 0; i < grid.width; i++)
            grid.settings[row * grid.width + i] = axis_setting(&table->rows[row], grid.axes[i]);
    for (grid.moving = 0; grid.moving < grid.width; grid.moving++)
        if (grid.axes[grid.moving] >= AXIS_CAP)
            visit_axis(table, &grid, visit, context);
    free(grid.axes);
    free(grid.settings);
    free(grid.by_number);
    free(grid.ignored);
}
