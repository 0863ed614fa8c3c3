/* Sizes as people type them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The whole of `text` as bytes, 0 or more: "512", "48KiB", "1.5 G". K, M and G, with or without
 * B or iB, are powers of 1024, as in CUDA's documents. */
bool size_parse(const char *text, int64_t *bytes);
