/* Round values for an axis. They are chosen here so that every gnuplot draws the same ones. */
#pragma once

#include "draw/chart.h"

enum {
    MAX_TICKS = 64
};

/* Fills `values` with ticks at least `gap_px` apart, and that far from the scale's own ticks.
 * Gives their number. */
size_t ticks_choose(const struct scale *scale, double length_px, double gap_px,
                    double values[MAX_TICKS]);
