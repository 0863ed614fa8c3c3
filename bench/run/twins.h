/* Remembers what was seen under a hash, so that the same binary and launch is timed only once. */
#pragma once

#include "run/batch.h"

/* What a later, identical point takes over. */
struct twin {
    struct hash_text key;
    int64_t point;
    struct timing timing;
    int samples;
    const char *doubt;
};

/* Starts zeroed. */
struct twins {
    void *tree;
};

/* Equal for builds whose code and resources are. */
struct hash_text twins_build_key(const struct build *build);

/* Equal for trials whose builds, launches and arguments are. */
struct hash_text twins_trial_key(const struct build *build, const struct trial *trial);

const struct twin *twins_find(const struct twins *twins, const struct hash_text *key);

/* Keeps a copy, unless that key is there. True if it was new. */
bool twins_add(struct twins *twins, const struct twin *twin);

void twins_free(struct twins *twins);
