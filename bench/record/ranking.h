/* Sorting rows by their settings in linear time. An axis has few values, so each row's value is
 * replaced by its rank, and rows are sorted by counting. */
#pragma once

#include "record/axis.h"

struct ranking {
    uint32_t *ranks; /* for each row, from 0, in the order of position_compare; free it */
    size_t distinct;
};

/* With `by_number`, symbols are ignored. */
struct ranking ranking_make(const struct row *const *rows, size_t count, size_t axis,
                            bool by_number);

/* The indices from 0 to below `count`, sorted by the first ranking, then the second and so on.
 * Ties keep their order. Free it. */
size_t *ranking_sort(const struct ranking *rankings, size_t ranking_count, size_t count);

/* Whether two rows tie in all the rankings. */
bool ranking_ties(const struct ranking *rankings, size_t ranking_count, size_t a, size_t b);
