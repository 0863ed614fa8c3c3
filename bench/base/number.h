/* Strict number parsing, and the integer helpers that limits are worked out with. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* An integer that is not known or was not asked for. Unknown reals are NaN. */
enum {
    UNKNOWN = -1
};

/* The whole of `text` as a decimal integer from `min` to `max`. No spaces, no suffix. */
bool number_parse_int(const char *text, int64_t min, int64_t max, int64_t *value);

/* The whole of `text` as a finite decimal number. */
bool number_parse_real(const char *text, double *value);

static inline int64_t number_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t number_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* For a value of 0 or more and a positive unit. */
static inline int64_t number_divide_up(int64_t value, int64_t unit)
{
    return value / unit + (value % unit != 0);
}

static inline int64_t number_round_up(int64_t value, int64_t unit)
{
    return number_divide_up(value, unit) * unit;
}

/* The product of two values of 0 or more, or INT64_MAX where it would not fit. */
static inline int64_t number_multiply(int64_t a, int64_t b)
{
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

/* Likewise their sum. */
static inline int64_t number_add(int64_t a, int64_t b)
{
    return number_min(a, INT64_MAX - b) + b;
}
