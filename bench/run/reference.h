/* The output that a shard compares with, where its case began in an earlier shard. */
#pragma once

#include "run/rig.h"

/* Launches the case's points from its first, writing no rows, until one passes and gives the rig's
 * buffers their reference. So every shard judges outputs as the whole run would. */
bool reference_find(struct rig *rig, struct error *error);
