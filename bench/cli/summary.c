#include "cli/summary.h"

#include "base/number.h"

#include <inttypes.h>
#include <stdio.h>

#define GROUPED(number) text_grouped(number).text

static void print_codes(const struct tally *tally, bool measured)
{
    printf("%s %s", GROUPED(tally->by_code[0]), measured ? "launched" : "would launch");
    for (int code = 1; code < TALLY_CODES; code++)
        if (tally->by_code[code])
            printf(", %s %s %d", GROUPED(tally->by_code[code]), measured ? "got" : "would get",
                   code);
    puts(".");
}

static void print_failures(const struct tally *tally)
{
    static const char *const phrases[STATUS_COUNT] = {
        [STATUS_COMPILE_ERROR] = "did not compile",
        [STATUS_FAULT] = "faulted",
        [STATUS_TIMEOUT] = "ran past the time limit",
        [STATUS_WRONG_OUTPUT] = "gave wrong output",
    };
    for (enum row_status status = 0; status < STATUS_COUNT; status++)
        if (phrases[status] && tally->by_status[status])
            printf("    %s %s. Point %" PRId64 ": %s\n", GROUPED(tally->by_status[status]),
                   phrases[status], tally->first_point[status], tally->first_message[status]);
}

static void print_caps(const struct tally *tally)
{
    static const char *const phrases[CAP_FATE_COUNT] = {
        [CAP_RAISED] = "raised by the compiler",
        [CAP_OVERRIDDEN] = "overridden by __launch_bounds__",
        [CAP_IDLE] = "changed nothing",
    };
    for (enum cap_fate fate = 0; fate < CAP_FATE_COUNT; fate++) {
        const struct cap_note *note = &tally->caps[fate];
        const char *verb = note->count == 1 ? "was " : "were ";
        if (note->count)
            printf("    %s register cap%s %s%s, starting with %d (%d registers).\n",
                   GROUPED(note->count), text_plural(note->count), fate == CAP_IDLE ? "" : verb,
                   phrases[fate], note->cap, note->regs);
    }
}

static void print_measurements(const struct board_job *shared)
{
    const struct tally *tally = &shared->tally;
    if (tally->disagreements)
        printf("    The model and the GPU disagree at %s point%s, starting with point %" PRId64
               ".\n",
               GROUPED(tally->disagreements), text_plural(tally->disagreements),
               tally->first_disagreement);
    if (tally->counted)
        printf("    Resident blocks were counted at %s point%s, and differ from the driver's "
               "answer at %s.\n",
               GROUPED(tally->counted), text_plural(tally->counted), GROUPED(tally->miscounted));
    if (tally->carved_out)
        printf("    At %s of those, the launch took a larger carve-out than the driver's query "
               "assumes.\n",
               GROUPED(tally->carved_out));
    if (tally->timed)
        printf("    Timed: %s, with %s taken from an identical binary and launch, and %s marked "
               "doubtful.\n",
               GROUPED(tally->timed), GROUPED(tally->twins), GROUPED(tally->doubtful));
    if (shared->skip_repeats)
        puts("    The kernel failed while its steps were measured again, so they are unconfirmed.");
}

static void print_heading(const struct target *target)
{
    printf("%s (compute capability %s), %s:\n", target->card.model,
           arch_label(target->card.arch.cc).text,
           target->device ? "measured" : "predicted: nothing was launched");
}

void summary_print(const struct card_run *run)
{
    const struct target *target = run->target;
    int64_t rows = 0;
    int64_t disagreements = 0;
    bool started = false;
    for (size_t i = 0; i < target->job_count; i++) {
        const struct job *job = &target->jobs[i];
        const struct board_job *shared = &run->board->jobs[i];
        if (job->state != JOB_FINISHED && !shared->done)
            continue;
        if (!started)
            print_heading(target);
        started = true;
        if (job->state == JOB_FINISHED) {
            printf("  %s.csv is finished and was left alone; --force makes it afresh.\n",
                   job->stem);
            continue;
        }
        printf("  %s.csv: of %s point%s, ", job->stem, GROUPED(shared->tally.rows),
               text_plural(shared->tally.rows));
        print_codes(&shared->tally, target->device);
        if (job->state == JOB_UNFINISHED)
            printf("    Resumed after %s row%s.\n", GROUPED(shared->resumed_rows),
                   text_plural(shared->resumed_rows));
        print_failures(&shared->tally);
        print_caps(&shared->tally);
        print_measurements(shared);
        rows += shared->tally.rows;
        disagreements += shared->tally.disagreements;
    }
    if (target->device && rows)
        printf("  In all, the model and the GPU disagree at %s of %s points.\n",
               GROUPED(disagreements), GROUPED(rows));
    fflush(stdout);
}

/* Round figures from an H100; a timed point takes a few launches of a 1 ms kernel. */
static double estimate_s(const struct job *job, int64_t compiles)
{
    static const double point_s[] = {
        [MEASURE_LAUNCH] = 5e-6, [MEASURE_RESIDENCY] = 3e-4, [MEASURE_TIME] = 3e-3};
    const double compile_s = job->compiler.kind == COMPILER_NVCC ? 1.0 : 0.3;
    double total_s = (double)number_divide_up(compiles, job->plan->cpus) * compile_s;
    for (size_t i = 0; i < job->space.case_count; i++) {
        const struct space_case *own = &job->space.cases[i];
        const int64_t end = own->first_point + own->variant_count * own->points_per_variant;
        const int64_t points =
            number_min(end, job->end_point) - number_max(own->first_point, job->first_point);
        total_s += (double)number_max(points, 0) *
                   point_s[job->target->device ? own->measure : MEASURE_LAUNCH];
    }
    return total_s;
}

void summary_print_plan(const struct plan *plan)
{
    double total_s = 1;
    bool measures = false;
    for (const struct target *target = plan->targets; target < plan->targets + plan->target_count;
         target++) {
        printf("%s, to be %s:\n", target->card.model, target->device ? "measured" : "predicted");
        measures = measures || target->device;
        for (const struct job *job = target->jobs; job < target->jobs + target->job_count; job++) {
            const int64_t points = job->end_point - job->first_point;
            const int64_t variants = job_variant_count(job);
            const int64_t compiles = job_uncached_count(job);
            printf("  %s.csv: %s point%s, %s compile%s with %s (%s cached)%s\n", job->stem,
                   GROUPED(points), text_plural(points), GROUPED(variants), text_plural(variants),
                   job->compiler.name, GROUPED(variants - compiles),
                   job->state == JOB_FINISHED ? ", already finished" : "");
            total_s += job->state == JOB_FINISHED ? 0 : estimate_s(job, compiles);
        }
    }
    const bool minutes = total_s >= 120;
    printf("Roughly %.0f %s on %d CPU%s%s. Nothing was run.\n", minutes ? total_s / 60 : total_s,
           minutes ? "min" : "s", plan->cpus, text_plural(plan->cpus),
           measures ? ", if a timed kernel takes 1 ms" : "");
}
