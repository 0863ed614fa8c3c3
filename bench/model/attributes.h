/* What a kernel's source declares besides the widest block of its launch bounds. */
#pragma once

#include <stdbool.h>

/* Zero means none, or not known, as from a log. */
struct kernel_attributes {
    int max_regs;        /* __maxnreg__ */
    int cluster[3];      /* __cluster_dims__ */
    int max_cluster;     /* the third argument of __launch_bounds__ */
    bool needs_cluster;  /* __cluster_dims__, with or without a size */
    bool has_block_size; /* __block_size__ */
};
