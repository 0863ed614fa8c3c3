/* The part of a difference that rests on times: ratios, slowdowns and shared cliffs. */
#pragma once

#include "analyze/difference.h"

/* Fills those fields of a difference whose two results are set. */
void difference_find_times(struct difference *difference, double tolerance_pct);
