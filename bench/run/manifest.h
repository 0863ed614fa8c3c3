/* The provenance file beside a table. It holds no host name, user name or absolute path. */
#pragma once

#include "gpu/monitor.h"
#include "gpu/placement.h"
#include "run/plan.h"

/* What was seen while measuring. */
struct conditions {
    const struct monitor *monitor;
    const struct placement *placement;
    double wall_s;   /* that this part of the run spent on the table */
    double kernel_s; /* the sum of its timed samples */
};

/* `conditions` is NULL for a predicted table. */
bool manifest_write(const struct job *job, bool complete, const struct conditions *conditions,
                    struct error *error);

/* Sets job->state from what is on disk. A table made from another source, sweep, toolkit or card
 * is ERROR_INPUT, and the message names what changed. */
bool manifest_inspect(struct job *job, struct error *error);
