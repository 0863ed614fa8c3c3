/* What a card's worker and its supervisor share. It outlives the worker, so that the next one
 * knows what ended the last.
 *
 * A fault or an overrun cannot be traced to one launch of a batch. So the next worker takes that
 * batch one point at a time, and a point that fails on its own gets the blame. */
#pragma once

#include "base/error.h"
#include "run/tally.h"

struct board_job {
    bool created; /* by a worker of this run, so that --force acts once */
    bool preflighted, done;
    bool skip_repeats; /* something went wrong while measuring steps again */
    bool skip_control; /* likewise while timing the control */
    int64_t resumed_rows;
    int64_t reference_from; /* earlier points of other shards failed as the reference */
    int64_t careful_end;    /* points below this are launched one at a time */
    struct {
        bool set;
        int64_t point;
        enum row_status status;
        int code;
        char message[256];
    } blame;
    struct tally tally;
};

enum board_work {
    WORK_OTHER, /* a failure here is the machine's */
    WORK_POINTS,
    WORK_REFERENCE,
    WORK_CONTROL,
    WORK_REPEATS,
};

struct board {
    _Atomic double deadline_s; /* the worker is killed past this clock_seconds(); 0 for never */
    _Atomic size_t job;
    enum board_work work;
    int64_t first_point, end_point; /* of the batch on the GPU */
    int code;                       /* that its launch returned, or UNKNOWN */
    double limit_s;
    bool restart;       /* a fresh worker is to go on where this one ended */
    struct error error; /* why else it ended */
    struct board_job jobs[];
};

/* Records that the work in hand ended in a fault or a timeout, and asks for a fresh worker.
 * False if no point can be held responsible. */
bool board_blame(struct board *board, enum row_status status, const char *message);
