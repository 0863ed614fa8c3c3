#include "run/board.h"

#include <stdio.h>

bool board_blame(struct board *board, enum row_status status, const char *message)
{
    struct board_job *job = &board->jobs[board->job];
    if (board->work == WORK_REPEATS) {
        job->skip_repeats = true;
    } else if (board->work == WORK_CONTROL) {
        job->skip_control = true;
    } else if (board->work == WORK_REFERENCE) {
        job->reference_from = board->end_point;
    } else if (board->work == WORK_POINTS && board->end_point - board->first_point > 1) {
        job->careful_end = board->end_point;
    } else if (board->work == WORK_POINTS) {
        job->blame.set = true;
        job->blame.point = board->first_point;
        job->blame.status = status;
        job->blame.code = board->code;
        snprintf(job->blame.message, sizeof job->blame.message, "%s", message);
    }
    board->restart = board->work != WORK_OTHER;
    return board->restart;
}
