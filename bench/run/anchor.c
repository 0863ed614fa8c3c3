#include "run/anchor.h"

#include "base/clock.h"

#include <inttypes.h>
#include <math.h>

static const double drift_pct = 2;

/* The control takes at most this share of the run. */
static const double control_share = 0.02;

static bool run(struct anchor *anchor, struct rig *rig, bool timed, struct error *error)
{
    rig->board->work = timed ? WORK_CONTROL : WORK_OTHER;
    batch_clear(&anchor->batch);
    struct trial *trial = batch_add(&anchor->batch, &anchor->build, anchor->point, error);
    if (!trial)
        return false;
    trial->wants_time = timed;
    if (!batch_run(&anchor->batch, rig, &anchor->build, &anchor->loaded, error))
        return false;
    rig->board->work = WORK_OTHER;
    return true;
}

bool anchor_set(struct anchor *anchor, struct rig *rig, int64_t point, struct timing timing,
                bool just_run, struct error *error)
{
    *anchor = (struct anchor){.set = true, .point = point, .timing = timing};
    if (!build_make(rig->job, point, &anchor->build, error))
        return false;
    batch_create(anchor->build.variant.space_case, &anchor->batch);
    if (rig->buffers.has_reference)
        return true;
    if (!just_run && !run(anchor, rig, false, error))
        return false;
    const struct trial *again = anchor->batch.trials;
    if (again->code || again->complaint)
        return error_set(error, ERROR_MACHINE,
                         "%s.csv: cannot resume, since point %" PRId64 ", which the others are "
                         "compared with, no longer passes: %s",
                         rig->job->stem, point, again->code ? "it is refused" : again->complaint);
    buffers_keep_reference(&rig->buffers, point);
    return true;
}

bool anchor_control(struct anchor *anchor, struct rig *rig, struct error *error)
{
    const double start_s = clock_seconds();
    if (!anchor->set || isnan(anchor->timing.time_us) || start_s < anchor->due_s ||
        rig->board->jobs[rig->board->job].skip_control)
        return true;
    /* One stray control is not drift, so a difference must show twice. */
    anchor->drifting = true;
    for (int attempt = 0; attempt < 2 && anchor->drifting; attempt++) {
        if (!run(anchor, rig, true, error))
            return false;
        anchor->drifting =
            step_stands_out(anchor->timing, trial_timing(anchor->batch.trials), drift_pct);
    }
    anchor->due_s = start_s + (clock_seconds() - start_s) / control_share;
    return true;
}

void anchor_free(struct anchor *anchor)
{
    loaded_free(&anchor->loaded);
    batch_free(&anchor->batch);
    build_free(&anchor->build);
    *anchor = (struct anchor){0};
}
