/* The findings as CSV tables. docs/findings.md lists their columns. */
#pragma once

#include "analyze/study.h"

/* Writes boundaries.csv, cliffs.csv and best.csv into `folder`, which it makes. */
bool tables_write(const struct study *study, const char *folder, struct error *error);
