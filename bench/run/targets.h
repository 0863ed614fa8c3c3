/* Inside run/: which cards a request means. */
#pragma once

#include "run/plan.h"

/* Fills the plan's devices, runtimes, usual API and targets, the last still without jobs. */
bool targets_choose(struct plan *plan, struct error *error);
