#include "run/reference.h"

#include "base/number.h"
#include "run/batch.h"

/* Tries the variant that holds *point, from there on, and moves *point past what was tried. */
static bool try_variant(struct rig *rig, struct batch *batch, int64_t *point, struct error *error)
{
    struct board *board = rig->board;
    struct build build = {0};
    struct loaded loaded = {0};
    bool ok = build_make(rig->job, *point, &build, error);
    const int64_t end = number_min(build.variant.end_point, rig->job->first_point);
    for (; ok && build.kernel && *point < end && !rig->buffers.has_reference; ++*point) {
        batch_clear(batch);
        board->end_point = *point + 1;
        board->work = WORK_REFERENCE;
        const struct trial *trial = batch_add(batch, &build, *point, error);
        ok = trial && batch_run(batch, rig, &build, &loaded, error);
        board->work = WORK_OTHER;
        if (ok && !trial->code && !trial->complaint)
            buffers_keep_reference(&rig->buffers, *point);
    }
    *point = end;
    loaded_free(&loaded);
    build_free(&build);
    return ok;
}

bool reference_find(struct rig *rig, struct error *error)
{
    const struct space_case *own = rig->buffers.space_case;
    if (!own->has_outputs || !own->compare)
        return true;
    struct batch batch = {0};
    batch_create(own, &batch);
    int64_t point = number_max(own->first_point, rig->board->jobs[rig->board->job].reference_from);
    bool ok = true;
    while (ok && point < rig->job->first_point && !rig->buffers.has_reference)
        ok = try_variant(rig, &batch, &point, error);
    batch_free(&batch);
    return ok;
}
