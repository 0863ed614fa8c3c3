/* What the commands that read results share. */
#pragma once

#include "analyze/study.h"

#define RESULTS_PATH_HELP                                                                          \
    "A PATH is a result table (.csv or .csv.gz), a folder of them at any depth, or the name of "   \
    "reference results such as h100 or t4."

/* Prints the study's new warnings on stderr, and forgets them. */
void results_warn(struct study *study);

/* Prints the findings in brief on stdout. */
void results_summarize(const struct study *study);
