#include "run/worker.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/number.h"
#include "compile/pool.h"
#include "run/manifest.h"
#include "run/measure.h"
#include "run/preflight.h"
#include "run/repeat.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROWS_PER_FLUSH = 4096
};

/* How far one table has got. */
struct stand {
    const struct job *job;
    struct board_job *shared;
    bool on_disk;
    int64_t next_point;  /* the first with no row */
    int64_t start_point; /* where its variants are taken up: earlier, if a case must be replayed */
    size_t task_count;
    struct table texts;
    struct past_row *past; /* from the job's first point, up to next_point */
    size_t past_count;
};

struct worker {
    const struct target *target;
    struct board *board;
    struct stand *stands;
    struct pool *pool;
    struct rig *rig; /* NULL when predicting */
};

static void remember_row(const struct row *row, void *context)
{
    struct stand *stand = context;
    tally_add_row(&stand->shared->tally, &stand->job->space.card.arch, row);
    if (row->source == SOURCE_MEASURED)
        *ARRAY_PUSH(stand->past, stand->past_count) = (struct past_row){
            row->status == STATUS_OK, !isnan(row->time_us) && row->timed_as == UNKNOWN,
            (struct timing){row->time_us, row->noise_pct}, row->samples, row->doubt};
}

static bool take_stand(struct stand *stand, struct error *error)
{
    const struct job *job = stand->job;
    const bool restarted = stand->shared->created;
    const bool needs_preflight = !job->space.sweep->embedded && !stand->shared->preflighted;
    stand->next_point = job->first_point;
    stand->on_disk = job->state == JOB_UNFINISHED || restarted;
    stand->shared->tally = (struct tally){0};
    if (stand->on_disk
            ? !journal_recover(job, &stand->texts, remember_row, stand, &stand->next_point, error)
            : needs_preflight && !preflight_check(job, error))
        return false;
    stand->shared->preflighted = true;
    if (!restarted)
        stand->shared->resumed_rows = stand->next_point - job->first_point;
    stand->start_point = stand->next_point;
    if (stand->next_point == job->end_point)
        return true;
    struct variant variant = {0};
    variant_at(&job->space, stand->next_point, &variant);
    if (job->target->device && measure_needs_replay(variant.space_case))
        stand->start_point = number_max(variant.space_case->first_point, job->first_point);
    variant_free(&variant);
    stand->task_count = (size_t)job_variant_count(job, stand->start_point);
    return true;
}

/* The support kernels come first, and then every table's variants, so that later sweeps compile
 * while earlier ones are measured. */
static bool compile_task(void *context, size_t index, struct compiled *compiled,
                         struct error *error)
{
    const struct worker *worker = context;
    const struct target *target = worker->target;
    if (target->device && index-- == 0)
        return compiler_compile(
            &target->support_compiler,
            &(struct compile_job){.source = &target->jobs->plan->support_source}, compiled, error);
    const struct stand *stand = worker->stands;
    for (; index >= stand->task_count; stand++)
        index -= stand->task_count;
    const struct space *space = &stand->job->space;
    const int64_t variant = variant_index(space, stand->start_point) + (int64_t)index;
    return job_compile(stand->job, variant_first_point(space, variant), compiled, error);
}

static bool write_unlaunched(const struct build *build, int64_t first, int64_t end,
                             struct journal *journal, struct error *error)
{
    struct argument_value *values =
        array_new(build->variant.space_case->argument_count, sizeof *values);
    bool ok = true;
    for (int64_t number = first; ok && number < end; number++) {
        struct point point;
        ok = build_resolve(build, number, &point, values, error);
        if (ok) {
            const struct row row = build_predict(build, &point);
            journal_add(journal, &row);
        }
        if (ok && (number + 1 == end || number % ROWS_PER_FLUSH == 0))
            ok = journal_flush(journal, false, error);
    }
    free(values);
    return ok;
}

static bool write_variant(const struct stand *stand, const struct build *build,
                          struct measuring *measuring, struct error *error)
{
    const struct job *job = stand->job;
    const int64_t start = number_max(build->variant.first_point, stand->start_point);
    const int64_t end = number_min(build->variant.end_point, job->end_point);
    const int64_t fresh = number_min(number_max(start, stand->next_point), end);
    if (!measuring->rig || !build->kernel)
        return write_unlaunched(build, fresh, end, measuring->journal, error);
    return (start == fresh || measure_replay(measuring, build, start, fresh,
                                             &stand->past[start - job->first_point], error)) &&
           measure_points(measuring, build, fresh, end, error);
}

static bool write_rows(struct worker *worker, const struct stand *stand, struct journal *journal,
                       struct error *error)
{
    struct measuring measuring = {.rig = worker->rig, .journal = journal};
    struct twins binaries = {0};
    int64_t point = stand->start_point;
    bool ok = true;
    for (size_t task = 0; ok && task < stand->task_count; task++) {
        struct compiled compiled = {0};
        struct build build = {0};
        ok = pool_take(worker->pool, &compiled, error) &&
             build_adopt(stand->job, point, &compiled, &build, error) &&
             write_variant(stand, &build, &measuring, error);
        if (ok) {
            const struct space_case *own = build.variant.space_case;
            const int64_t per_define =
                own->points_per_variant * own->axes[SPACE_MAXRREGCOUNT].count;
            if (build.kernel)
                tally_add_cap(
                    &stand->shared->tally, build.variant.maxrregcount, &build.kernel->usage,
                    !twins_add(&binaries, &(struct twin){.key = twins_build_key(&build)}));
            point = build.variant.end_point;
            if ((point - own->first_point) % per_define == 0)
                twins_free(&binaries);
            if (point == own->end_point)
                measure_end_case(&measuring);
        }
        compiled_free(&compiled);
        build_free(&build);
    }
    twins_free(&binaries);
    if (ok)
        measure_end_case(&measuring);
    return ok;
}

static bool make_table(struct worker *worker, const struct stand *stand, struct error *error)
{
    const struct job *job = stand->job;
    struct rig *rig = worker->rig;
    const double start_s = clock_seconds();
    if (rig) {
        rig->kernel_s = 0;
        rig->monitor.record = (struct monitor_record){0};
    }
    struct journal journal = {0};
    bool ok = stand->on_disk || journal_create(job, error);
    stand->shared->created = true;
    ok = ok && journal_open(job, &stand->shared->tally, &journal, error) &&
         write_rows(worker, stand, &journal, error) && journal_flush(&journal, true, error);
    journal_close(&journal);
    if (!ok || !rig)
        return ok && manifest_write(job, true, NULL, error);
    if (stand->shared->tally.timed && !stand->shared->skip_repeats &&
        !repeat_steps(rig, job, error))
        return false;
    buffers_free(&rig->buffers);
    const struct conditions conditions = {&rig->monitor, &rig->placement, clock_seconds() - start_s,
                                          rig->kernel_s};
    return manifest_write(job, true, &conditions, error);
}

/* With --force, old tables go all at once, so that an interrupted run resumes among none but its
 * own. Predicted cards take their turns later, and lose theirs now too. */
static void discard_old_tables(const struct target *own, const struct board *board)
{
    const struct plan *plan = own->jobs->plan;
    if (!plan->request->force || board->jobs[0].created)
        return;
    for (const struct target *target = plan->targets; target < plan->targets + plan->target_count;
         target++)
        for (size_t i = 0; i < target->job_count; i++)
            if (target == own || (!target->device && (own->device || target > own)))
                journal_discard(&target->jobs[i]);
}

static bool is_left(const struct stand *stand)
{
    return stand->job->state != JOB_FINISHED && !stand->shared->done;
}

static bool is_timed(const struct space *space)
{
    for (size_t i = 0; i < space->case_count; i++)
        if (space->cases[i].measure == MEASURE_TIME)
            return true;
    return false;
}

/* A kernel with printf makes the driver move local memory, and one with a large stack may. That
 * changes the time of a kernel that spills by several percent. So a timed table is always a
 * worker's first. */
static bool make_tables(struct worker *worker, struct error *error)
{
    struct board *board = worker->board;
    bool gpu_used = false;
    for (size_t i = 0; i < worker->target->job_count; i++) {
        const struct stand *stand = &worker->stands[i];
        if (!is_left(stand))
            continue;
        if (gpu_used && is_timed(&stand->job->space)) {
            pool_drain(worker->pool);
            board->restart = true;
            return true;
        }
        board->job = i;
        if (!make_table(worker, stand, error))
            return false;
        stand->shared->done = true;
        gpu_used = worker->rig != NULL;
    }
    return true;
}

_Noreturn void worker_run(const struct target *target, struct board *board, int cpus)
{
    struct error *error = &board->error;
    struct rig rig = {0};
    if (target->device)
        devices_select(target->device);
    /* People set this to debug launches. It would put the host's latency into every time. */
    unsetenv("CUDA_LAUNCH_BLOCKING");
    struct worker worker = {.target = target,
                            .board = board,
                            .stands = array_new(target->job_count, sizeof *worker.stands),
                            .rig = target->device ? &rig : NULL};
    size_t task_count = target->device != NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < target->job_count; i++) {
        struct stand *stand = &worker.stands[i];
        *stand = (struct stand){.job = &target->jobs[i], .shared = &board->jobs[i]};
        ok = !is_left(stand) || take_stand(stand, error);
        task_count += stand->task_count;
    }
    worker.pool = ok ? pool_start(task_count, cpus, compile_task, &worker) : NULL;
    struct compiled support = {0};
    if (target->device)
        ok = ok && rig_open(target->device, board, &rig, error) &&
             pool_take(worker.pool, &support, error) && rig_equip(&rig, &support, error);
    if (ok)
        discard_old_tables(target, board);
    ok = ok && make_tables(&worker, error);
    /* After a failure the exit ends the compiles in progress; nothing waits for them. */
    _Exit(ok ? 0 : (int)error->kind);
}
