/* Writing gnuplot commands. All text passes through here, and stays text. Places are in pixels from
 * the lower left corner; plots/style.gp defines the functions that the commands use. */
#pragma once

#include "analyze/words.h"
#include "draw/chart.h"

#include <stdio.h>

struct pad {
    FILE *out;
    int blocks; /* datablocks so far */
};

struct lettering {
    const char *align; /* "left", "center" or "right" */
    double font_px;
    uint32_t rgb;
    bool upright;
};

/* Lines are centred on `at` across their direction. */
void pad_text(struct pad *pad, struct xy at, const char *text, struct lettering lettering);

void pad_line(struct pad *pad, struct xy from, struct xy to, struct pen pen);
void pad_marker(struct pad *pad, struct xy at, struct pen pen);
void pad_rectangle(struct pad *pad, struct xy centre, struct xy size, uint32_t rgb);

/* "linecolor ... linewidth ... dashtype ..." */
struct words pad_pen(struct pen pen);
