/* The process that makes one card's tables. It takes up whatever is on disk, so a fresh worker
 * after a fault is the same thing as a resumed run. */
#pragma once

#include "run/board.h"
#include "run/plan.h"

/* Runs in a child of its own and ends it, which clears away the GPU and the threads.
 * board->restart asks for a fresh worker to go on. Otherwise board->error explains a failure. */
_Noreturn void worker_run(const struct target *target, struct board *board, int cpus);
