#include "cli/running.h"

#include "base/array.h"
#include "cli/cli.h"
#include "cli/dry_run.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "run/lock.h"
#include "run/resume.h"

#include <signal.h>
#include <stdlib.h>

static volatile sig_atomic_t stop_signal;

static void note_signal(int number)
{
    stop_signal = number;
}

static bool watch(const struct card_run *runs, size_t count, void *context)
{
    progress_show(context, runs, count);
    return !stop_signal;
}

/* A signal that the user's shell set to be ignored, as for a background job, stays so. */
static void supervise_until_stopped(struct card_run *runs, size_t count)
{
    static const int signals[] = {SIGINT, SIGTERM};
    struct sigaction before[ARRAY_COUNT(signals)];
    struct progress progress = {0};
    for (size_t i = 0; i < ARRAY_COUNT(signals); i++)
        if (sigaction(signals[i], NULL, &before[i]) == 0 && before[i].sa_handler != SIG_IGN)
            sigaction(signals[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    supervise(runs, count, watch, &progress);
    progress_clear(&progress);
    for (size_t i = 0; i < ARRAY_COUNT(signals); i++)
        sigaction(signals[i], &before[i], NULL);
    if (stop_signal) {
        cli_note("stopped; the rows so far are kept, and the same command resumes (leave out "
                 "--force)");
        raise(stop_signal);
    }
}

static int run_together(const struct running *running, struct card_run *runs, size_t count)
{
    int status = EXIT_DONE;
    supervise_until_stopped(runs, count);
    for (struct card_run *run = runs; run < runs + count; run++) {
        summary_print(run);
        if (run->failed) {
            const bool forced = running->request.force && run->board->jobs[0].created;
            cli_note("%s%s", run->board->error.message, forced ? " (leave out --force)" : "");
            status = (int)run->board->error.kind;
        } else if (running->card_done) {
            char *folder = file_parent(run->target->jobs->stem);
            running->card_done(folder, running->context);
            free(folder);
        }
        card_run_free(run);
    }
    return status;
}

/* GPUs run side by side. Predictions need only CPUs, so they take turns with all of them. */
static int run_plan(const struct running *running, const struct plan *plan)
{
    struct card_run measured[MAX_DEVICES];
    size_t count = 0;
    for (size_t i = 0; i < plan->target_count; i++)
        if (plan->targets[i].device)
            measured[count++] = card_run_new(&plan->targets[i]);
    int status = run_together(running, measured, count);
    for (size_t i = 0; i < plan->target_count && status == EXIT_DONE; i++)
        if (!plan->targets[i].device) {
            struct card_run predicted = card_run_new(&plan->targets[i]);
            status = run_together(running, &predicted, 1);
        }
    return status;
}

static bool inspect_tables(struct plan *plan, bool make_folders, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; i < plan->target_count; i++) {
        struct target *target = &plan->targets[i];
        char *folder = file_parent(target->jobs->stem);
        ok = ok && (!make_folders || !file_exists(folder) || file_make_folder(folder, error));
        free(folder);
        for (size_t j = 0; j < target->job_count; j++)
            ok = ok && resume_inspect(&target->jobs[j], error);
    }
    return ok;
}

static void print_notes(const struct plan *plan)
{
    if (plan->lacks_driver)
        cli_note("this machine has no NVIDIA driver, so nothing is measured: predicting for T4, "
                 "A100, L4 and H100, with real registers and spills but no times");
    else if (plan->devices.has_driver && !plan->runtimes[API_RUNTIME12].version &&
             !plan->request->apis.count)
        cli_note("no CUDA 12 runtime is at hand, and only that returns error 9; scripts/setup.sh "
                 "fetches one");
}

int running_perform(struct running *running)
{
    struct run_request *request = &running->request;
    struct plan plan = {0};
    struct lock lock = {0};
    struct error error;
    int status = EXIT_DONE;
    request->predict_without_driver = request->predict_without_driver || running->dry_run;
    if (plan_make(request, &plan, &error) &&
        (running->dry_run || lock_take(request, &lock, &error)) &&
        inspect_tables(&plan, !running->dry_run, &error)) {
        print_notes(&plan);
        if (running->dry_run)
            dry_run_print(&plan);
        else
            status = run_plan(running, &plan);
    } else {
        status = cli_fail(&error);
    }
    lock_release(&lock);
    plan_free(&plan);
    return status;
}

void running_free(struct running *running)
{
    text_list_free(&running->request.sweeps);
    text_list_free(&running->request.predict);
    text_list_free(&running->request.devices);
    text_list_free(&running->request.apis);
}
