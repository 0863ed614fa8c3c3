/* The provenance file beside a table. It holds no host name, user name or absolute path. */
#pragma once

#include "gpu/monitor.h"
#include "gpu/placement.h"
#include "run/plan.h"

#include <jansson.h>

/* What was seen while measuring. */
struct conditions {
    const struct monitor *monitor;
    const struct placement *placement;
    double wall_s;   /* that this part of the run spent on the table */
    double kernel_s; /* the sum of its timed samples */
};

/* The keys that are known before anything runs. The caller owns the object. */
json_t *manifest_describe(const struct job *job);

/* `conditions` is NULL for a predicted table. */
bool manifest_write(const struct job *job, bool complete, const struct conditions *conditions,
                    struct error *error);
