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
    bool has_open_stack; /* recursion, or another call whose stack the compiler does not count */
};

/* The size of a declared cluster that lies along x, which is the kind that the model judges; or 0.
 */
static inline int attributes_cluster(const struct kernel_attributes *attributes)
{
    const int *size = attributes->cluster;
    return size[1] == 1 && size[2] == 1 && !attributes->has_block_size ? size[0] : 0;
}
