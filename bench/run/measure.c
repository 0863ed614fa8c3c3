#include "run/measure.h"

#include "base/number.h"
#include "run/reference.h"

bool measure_needs_replay(const struct space_case *space_case)
{
    return space_case->measure == MEASURE_TIME || (space_case->has_outputs && space_case->compare);
}

static struct board_job *board_job(const struct measuring *measuring)
{
    struct board *board = measuring->rig->board;
    return &board->jobs[board->job];
}

static bool enter(struct measuring *measuring, const struct build *build, struct error *error)
{
    if (measuring->batch.trials)
        return true;
    batch_create(build->variant.space_case, &measuring->batch);
    return rig_enter_case(measuring->rig, build, error) && reference_find(measuring->rig, error);
}

bool measure_replay(struct measuring *measuring, const struct build *build, int64_t first,
                    int64_t end, const struct past_row *past, struct error *error)
{
    if (!enter(measuring, build, error))
        return false;
    for (int64_t number = first; number < end; number++, past++) {
        if (past->ok && !measuring->anchor.set &&
            !anchor_set(&measuring->anchor, measuring->rig, number, past->timing, false, error))
            return false;
        if (!past->own_time)
            continue;
        batch_clear(&measuring->batch);
        const struct trial *trial = batch_add(&measuring->batch, build, number, error);
        if (!trial)
            return false;
        twins_add(&measuring->twins, &(struct twin){twins_trial_key(build, trial), number,
                                                    past->timing, past->samples, past->doubt});
    }
    return true;
}

/* Until a case has its anchor, and where a batch went wrong, points go one at a time. */
static bool fill_batch(struct measuring *measuring, const struct build *build, int64_t first,
                       int64_t end, struct error *error)
{
    const struct space_case *own = build->variant.space_case;
    const struct board_job *job = board_job(measuring);
    if (first < job->careful_end || (measure_needs_replay(own) && !measuring->anchor.set))
        end = first + 1;
    if (job->blame.set && job->blame.point >= first)
        end = number_min(end, number_max(job->blame.point, first + 1));

    struct batch *batch = &measuring->batch;
    struct twins in_batch = {0};
    bool ok = true;
    batch_clear(batch);
    for (int64_t number = first; ok && number < end && batch_accepts(batch, build, number);
         number++) {
        struct trial *trial = batch_add(batch, build, number, error);
        ok = trial != NULL;
        if (ok && own->measure == MEASURE_TIME) {
            const struct twin twin = {.key = twins_trial_key(build, trial)};
            trial->wants_time =
                !twins_find(&measuring->twins, &twin.key) && twins_add(&in_batch, &twin);
        }
        if (ok)
            trial->wants_count = own->has_census;
    }
    twins_free(&in_batch);
    return ok;
}

static const char *doubt_text(const struct measuring *measuring, const struct trial *trial)
{
    static const char *const texts[] = {
        NULL,
        "noise",
        "throttling",
        "noise throttling",
        "drift",
        "noise drift",
        "throttling drift",
        "noise throttling drift",
        "neighbour",
        "noise neighbour",
        "throttling neighbour",
        "noise throttling neighbour",
        "drift neighbour",
        "noise drift neighbour",
        "throttling drift neighbour",
        "noise throttling drift neighbour",
    };
    const struct batch *batch = &measuring->batch;
    return texts[!samples_settled(&trial->samples) + 2 * batch->throttled +
                 4 * measuring->anchor.drifting + 8 * batch->shared];
}

static void fill_time(struct measuring *measuring, const struct build *build,
                      const struct trial *trial, struct row *row)
{
    const struct hash_text key = twins_trial_key(build, trial);
    if (trial->samples.count)
        twins_add(&measuring->twins,
                  &(struct twin){key, row->point, trial_timing(trial), trial->samples.count,
                                 doubt_text(measuring, trial)});
    const struct twin *twin = twins_find(&measuring->twins, &key);
    if (!twin)
        return;
    row->time_us = twin->timing.time_us;
    row->noise_pct = twin->timing.noise_pct;
    row->samples = twin->samples;
    row->doubt = twin->doubt;
    row->timed_as = twin->point == row->point ? UNKNOWN : twin->point;
}

static void write_trial(struct measuring *measuring, const struct build *build,
                        const struct trial *trial)
{
    struct row row = build_predict(build, &trial->point);
    row.code = trial->code;
    row.blocks_per_sm = trial->blocks_per_sm;
    row.resident_blocks_per_sm = trial->resident_blocks_per_sm;
    row.message = trial->complaint;
    row.status = trial->complaint ? STATUS_WRONG_OUTPUT : STATUS_OK;
    if (trial->code)
        row.status = STATUS_REFUSED;
    if (row.status == STATUS_OK && build->variant.space_case->measure == MEASURE_TIME)
        fill_time(measuring, build, trial, &row);
    journal_add(measuring->journal, &row);
}

static void write_blamed(struct measuring *measuring, const struct build *build)
{
    const struct board_job *job = board_job(measuring);
    struct row row = build_predict(build, &measuring->batch.trials[0].point);
    row.code = job->blame.code;
    row.status = (int32_t)job->blame.status;
    row.message = job->blame.message;
    journal_add(measuring->journal, &row);
}

static bool run_batch(struct measuring *measuring, const struct build *build, struct loaded *loaded,
                      struct error *error)
{
    struct rig *rig = measuring->rig;
    struct batch *batch = &measuring->batch;
    const struct trial *first = batch->trials;
    rig->board->work = WORK_POINTS;
    rig->board->first_point = first->point.number;
    rig->board->end_point = first->point.number + (int64_t)batch->count;
    if (!batch_run(batch, rig, build, loaded, error))
        return false;
    rig->board->work = WORK_OTHER;

    bool timed = false;
    for (size_t i = 0; i < batch->count; i++)
        timed = timed || batch->trials[i].samples.count;
    if (timed && !anchor_control(&measuring->anchor, rig, error))
        return false;
    if (!measuring->anchor.set && measure_needs_replay(build->variant.space_case) &&
        first->code == 0 && !first->complaint &&
        !anchor_set(&measuring->anchor, rig, first->point.number, trial_timing(first), true, error))
        return false;
    for (size_t i = 0; i < batch->count; i++)
        write_trial(measuring, build, &batch->trials[i]);
    return true;
}

bool measure_points(struct measuring *measuring, const struct build *build, int64_t first,
                    int64_t end, struct error *error)
{
    const struct board_job *job = board_job(measuring);
    struct loaded loaded = {0};
    bool ok = enter(measuring, build, error);
    for (; ok && first < end; first += (int64_t)measuring->batch.count) {
        ok = fill_batch(measuring, build, first, end, error);
        if (ok && job->blame.set && job->blame.point == first)
            write_blamed(measuring, build);
        else
            ok = ok && run_batch(measuring, build, &loaded, error);
        ok = ok && journal_flush(measuring->journal, false, error);
    }
    if (ok)
        loaded_free(&loaded);
    return ok;
}

void measure_end_case(struct measuring *measuring)
{
    anchor_free(&measuring->anchor);
    batch_free(&measuring->batch);
    twins_free(&measuring->twins);
}
