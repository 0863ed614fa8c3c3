/* What the parts of the compare command share. */
#pragma once

#include "analyze/difference.h"

/* One sweep: its cards, and each against its baseline. */
struct comparison {
    struct cohort cohort;
    struct difference *differences;
    size_t count;
};

/* Regressions are shown only with `check`. */
void compare_print_text(const struct comparison *comparisons, size_t count, bool check);
void compare_print_json(const struct comparison *comparisons, size_t count, bool check);
