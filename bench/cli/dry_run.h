/* What a plan would do, on stdout: points, compiles and a rough duration. */
#pragma once

#include "run/plan.h"

void dry_run_print(const struct plan *plan);
