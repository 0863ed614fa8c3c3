/* A worker's GPU with its instruments. It lasts until the worker ends. */
#pragma once

#include "gpu/kernel.h"
#include "gpu/monitor.h"
#include "gpu/placement.h"
#include "gpu/timer.h"
#include "run/board.h"
#include "run/buffers.h"
#include "run/build.h"

struct rig {
    struct gpu gpu;
    struct support support;
    struct timer timer;
    struct monitor monitor;
    struct placement placement;
    struct board *board;
    const struct job *job;
    struct buffers buffers; /* of the case in hand */
    CUdeviceptr scratch;    /* where a batch's counts and findings go */
    size_t scratch_bytes;
    double busy_at_s; /* when the GPU last did timed work */
    double kernel_s;  /* the sum of the timed samples */
};

/* Opens the GPU in a zeroed rig. rig_equip then completes it with the support kernels, which can
 * compile in the meantime. */
bool rig_open(const struct device *device, struct board *board, struct rig *rig,
              struct error *error);
bool rig_equip(struct rig *rig, const struct compiled *support, struct error *error);

/* Makes the buffers of the build's case, unless they are the ones in hand. */
bool rig_enter_case(struct rig *rig, const struct build *build, struct error *error);

/* A kernel as the rig has it loaded. Starts zeroed. */
struct loaded {
    struct kernel kernel;
    enum api api;
    bool warm; /* it has run, so its code and local memory are in place */
};

/* Loads the build's kernel through `api`, unless it is so loaded. loaded_free comes before the
 * build changes or ends. */
bool rig_load(struct rig *rig, const struct build *build, enum api api, struct loaded *loaded,
              struct error *error);
void loaded_free(struct loaded *loaded);

/* From now until rig_wait, the supervisor ends this worker if the case's time limit for that many
 * launches passes. Call it again whenever a kernel is seen to finish. */
void rig_arm(struct rig *rig, int launches);

/* Waits for the GPU. A kernel's fault is put on the board, and is a failure too. */
bool rig_wait(struct rig *rig, struct error *error);
