/* Running gnuplot. It is given no path: the script goes in and the picture comes out by pipe. */
#pragma once

#include "draw/script.h"

/* Fails with ERROR_MACHINE and advice where there is no gnuplot on PATH. */
bool gnuplot_find(struct error *error);

/* FORMAT_SCRIPT needs no gnuplot. Free picture->data. */
bool gnuplot_draw(const struct chart *chart, enum format format, struct bytes *picture,
                  struct error *error);
