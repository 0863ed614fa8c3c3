/* What `run` and `survey` share: their flags, and carrying a request out. */
#pragma once

#include "run/plan.h"

#include <argp.h>

struct running {
    struct run_request request;
    bool dry_run;
    /* Called with each card's folder once its tables are all there; may be NULL. */
    void (*card_done)(const char *folder, void *context);
    void *context;
};

/* Parses the flags into a zeroed struct running, as a child of the command's own argp. */
extern const struct argp running_argp;

/* Plans, runs and prints the summary. Returns the exit status. After Ctrl-C or SIGTERM it says how
 * to resume and dies of that signal. */
int running_perform(struct running *running);

void running_free(struct running *running);
