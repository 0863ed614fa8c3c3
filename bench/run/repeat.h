/* Measures both sides of every step in a finished table a second time, so that a cliff is one
 * that holds. */
#pragma once

#include "run/rig.h"

/* Fills repeat_time_us and replaces the table, if it has any step. */
bool repeat_steps(struct rig *rig, const struct job *job, struct error *error);
