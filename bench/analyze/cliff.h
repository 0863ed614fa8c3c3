/* Whether two neighbouring points are a cliff, and why. Pure. */
#pragma once

#include "record/row.h"

enum cliff_cause {
    CLIFF_UNEXPLAINED,
    CLIFF_SPILLS_START,
    CLIFF_MORE_SPILLS,
    CLIFF_SPILL_PRESSURE,
    CLIFF_BLOCK_LOST,
    CLIFF_FEWER_WARPS,
    CLIFF_UNEVEN_WARPS,
    CLIFF_CARVEOUT,
    CLIFF_LAST_WAVE,
    CLIFF_PART_WARP,
    CLIFF_CAUSE_COUNT,
};

enum cliff_check {
    CLIFF_NO_STEP,
    CLIFF_DID_NOT_HOLD, /* the second measurement shows no such step */
    CLIFF_NOT_REPEATED,
    CLIFF_HELD,
};

enum cliff_check cliff_check(const struct row *a, const struct row *b);

/* The change between the rows that best accounts for the loss of time. `beyond` is the slow row's
 * other neighbour, which can rule a cause out; it may be NULL. */
enum cliff_cause cliff_cause(const struct row *fast, const struct row *slow,
                             const struct row *beyond);

/* "block_lost"; "a resident block lost". */
const char *cliff_cause_name(enum cliff_cause cause);
const char *cliff_cause_phrase(enum cliff_cause cause);

/* The numbers behind the cause: "resident blocks per SM fall from 2 to 1". Free it. */
char *cliff_evidence(enum cliff_cause cause, const struct row *fast, const struct row *slow);
