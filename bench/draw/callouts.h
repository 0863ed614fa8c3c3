/* Labels that point at places on the most usual curve of a profile. */
#pragma once

#include "draw/figure.h"
#include "draw/slice.h"

/* For the panel of times. Also tells the largest cliff in the figure's notes. */
void callouts_cliffs(struct figure *figure, const struct slices *slices, struct panel *panel);

/* For the panel of spills, along the register cap. */
void callouts_spills(struct figure *figure, const struct slices *slices, struct panel *panel);
