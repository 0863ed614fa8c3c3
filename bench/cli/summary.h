/* A run in words, on stdout. */
#pragma once

#include "run/supervisor.h"

/* What each of the card's tables came to. */
void summary_print(const struct card_run *run);
