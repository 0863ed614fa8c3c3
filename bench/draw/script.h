/* A chart as a whole gnuplot script, with its data inside. */
#pragma once

#include "base/file.h"
#include "draw/chart.h"

enum format {
    FORMAT_SVG,
    FORMAT_PNG,
    FORMAT_PDF,
    FORMAT_SCRIPT,
    FORMAT_COUNT,
};

/* "svg", "png", "pdf", "gp" */
const char *script_format_name(enum format format);

/* The script writes its picture to standard output; that of FORMAT_SCRIPT writes an SVG. */
struct bytes script_write(const struct chart *chart, enum format format);
