/* Whether a launch is refused, why, and with which code under each API. Pure: needs no GPU. */
#pragma once

#include "model/card.h"
#include "model/launch.h"
#include "model/occupancy.h"

enum launch_code {
    CODE_SUCCESS = 0,
    CODE_INVALID_VALUE = 1,
    CODE_OUT_OF_MEMORY = 2,
    CODE_INVALID_CONFIGURATION = 9,
    CODE_OUT_OF_RESOURCES = 701,
    CODE_COOPERATIVE_TOO_LARGE = 720,
    CODE_NOT_SUPPORTED = 801,
    CODE_INVALID_CLUSTER_SIZE = 912,
};

/* In the order of the checks: a launch that breaks two limits is refused for the first.
 * A cooperative launch checks the stack last. */
enum cause {
    CAUSE_NONE,
    CAUSE_BLOCK_DIMENSION, /* zero, or past its limit */
    CAUSE_BLOCK_THREADS,
    CAUSE_GRID_DIMENSION,
    CAUSE_LAUNCH_BOUNDS,
    CAUSE_COOPERATIVE_UNSUPPORTED,
    CAUSE_CLUSTER_UNSUPPORTED,
    CAUSE_CLUSTER_SIZE,
    CAUSE_CLUSTER_GRID, /* the grid is not a whole number of clusters */
    CAUSE_SHARED_MEMORY,
    CAUSE_STACK_LIMIT,
    CAUSE_STACK_MEMORY, /* a stack for every thread that the card can hold does not fit */
    CAUSE_REGISTERS,
    CAUSE_COOPERATIVE_GRID,
    CAUSE_COUNT,
};

/* "block_threads", "registers" and so on; empty for CAUSE_NONE. */
const char *cause_name(enum cause cause);
bool cause_parse(const char *text, enum cause *cause);

/* A few words for sentences and labels: "too many registers for the block". */
const char *cause_phrase(enum cause cause);

/* A fact about the card that the answer depends on, and that the card lacks. */
enum missing_fact {
    MISSING_NOTHING,
    MISSING_SMS,
    MISSING_MEMORY,
};

struct verdict {
    enum cause cause;
    bool cooperative;
    enum missing_fact missing; /* if any, `cause` covers only the checks that could be made */
    struct occupancy occupancy;
};

struct verdict verdict_predict(const struct card *card, const struct kernel_usage *kernel,
                               const struct launch *launch);

enum launch_code verdict_code(const struct verdict *verdict, enum api api);

/* Whether this one limit is broken, whatever else is. False where that needs a missing fact. */
bool verdict_breaks(enum cause cause, const struct card *card, const struct kernel_usage *kernel,
                    const struct launch *launch);

/* The device memory that the driver sets aside for stacks. Needs the card's SM count. */
int64_t verdict_stack_reserve_bytes(const struct card *card, const struct kernel_usage *kernel);
