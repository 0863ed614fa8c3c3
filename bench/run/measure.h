/* Measures the points of a case, variant by variant, and turns them into rows. */
#pragma once

#include "run/anchor.h"
#include "run/journal.h"
#include "run/twins.h"

/* What is kept of a row that was written before this worker started. */
struct past_row {
    bool ok, own_time;
    struct timing timing;
    int samples;
    const char *doubt;
};

/* One case in progress. Starts zeroed, with `rig` and `journal` set. */
struct measuring {
    struct rig *rig;
    struct journal *journal;
    struct batch batch;
    struct anchor anchor;
    struct twins twins;
};

/* Whether later points of this case depend on earlier ones, so that resuming must replay them. */
bool measure_needs_replay(const struct space_case *space_case);

/* Brings back the anchor and the twins from points `first` to `end` of the build, whose rows are
 * past[0] onward. A resumed table then gets the same rows as an unbroken one. */
bool measure_replay(struct measuring *measuring, const struct build *build, int64_t first,
                    int64_t end, const struct past_row *past, struct error *error);

/* Launches points `first` to `end` of a build that compiled, and writes their rows. */
bool measure_points(struct measuring *measuring, const struct build *build, int64_t first,
                    int64_t end, struct error *error);

/* Ends the case. `rig` and `journal` stay. */
void measure_end_case(struct measuring *measuring);
