/* The first point of a case that ran and was right. Its output is what the others are compared
 * with, and it is timed again and again as a control, so that heat or a neighbour on the GPU shows
 * as drift and not as a cliff. */
#pragma once

#include "run/batch.h"

struct anchor {
    bool set;
    int64_t point;
    struct timing timing; /* as its row has it */
    struct build build;
    struct loaded loaded;
    struct batch batch;
    double due_s;
    bool drifting;
};

/* Makes a point the anchor. Its output becomes the reference if there is none yet, for which it
 * is run unless it has `just_run`. */
bool anchor_set(struct anchor *anchor, struct rig *rig, int64_t point, struct timing timing,
                bool just_run, struct error *error);

/* Times the anchor again, if it has a time and that costs little enough, and sets `drifting`. */
bool anchor_control(struct anchor *anchor, struct rig *rig, struct error *error);

void anchor_free(struct anchor *anchor);
