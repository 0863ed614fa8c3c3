/* Running another program, with no shell in between. Safe to call from several threads. */
#pragma once

#include "base/error.h"
#include "base/file.h"

struct process_result {
    int status; /* the exit status, or 128 plus the signal that ended it */
    struct bytes out, err;
};

/* Runs argv[0], found on PATH, with `input` (or nothing) on its standard input, and waits for it.
 * False, with ERROR_MACHINE, only when it could not be started. */
bool process_run(char *const argv[], const struct bytes *input, struct process_result *result,
                 struct error *error);

void process_result_free(struct process_result *result);

/* Where PATH has that program, or NULL. Free it. */
char *process_find(const char *name);
