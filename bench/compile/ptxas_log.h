/* Reads the resource report of ptxas or nvlink, fresh from a compiler or as people paste it. */
#pragma once

#include "base/error.h"
#include "model/launch.h"

#include <stddef.h>

struct log_kernel {
    char *name; /* as the log has it, mangled or not */
    int cc;     /* the architecture that it was compiled for, or UNKNOWN */
    /* A figure that the log lacks is 0, except the two spill counts, which are then UNKNOWN.
     * stack_bytes is the cumulative size where the log gives one. Logs hold no launch bounds. */
    struct kernel_usage usage;
};

struct ptxas_log {
    struct log_kernel *kernels; /* entry functions only, in the log's order */
    size_t kernel_count;
};

/* Fills a zeroed log. Text with no kernel in it is an error that says what is missing. */
bool ptxas_log_parse(const char *text, struct ptxas_log *log, struct error *error);

void ptxas_log_free(struct ptxas_log *log);
