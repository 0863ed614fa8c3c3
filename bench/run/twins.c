#include "run/twins.h"

#include "base/array.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct hash_text twins_build_key(const struct build *build)
{
    struct hash hash = {0};
    hash_add_text(&hash, build->compiled.code_hash.text);
    hash_add_text(&hash, build->kernel->symbol);
    hash_add(&hash, &build->kernel->usage, sizeof build->kernel->usage);
    return hash_finish(&hash);
}

struct hash_text twins_trial_key(const struct build *build, const struct trial *trial)
{
    const struct launch *launch = &trial->point.launch;
    const int64_t options[] = {
        trial->point.api,   trial->point.launches, launch->dynamic_smem_bytes,
        launch->smem_optin, launch->carveout_pct,  launch->cooperative,
        launch->cluster};
    struct hash hash = {0};
    hash_add_text(&hash, twins_build_key(build).text);
    hash_add(&hash, launch->block, sizeof launch->block);
    hash_add(&hash, launch->grid, sizeof launch->grid);
    hash_add(&hash, options, sizeof options);
    for (size_t i = 0; i < build->variant.space_case->argument_count; i++)
        hash_add(&hash, &trial->values[i].bits, sizeof trial->values[i].bits);
    return hash_finish(&hash);
}

/* The key is a twin's first member. */
static int compare_keys(const void *a, const void *b)
{
    return strcmp(a, b);
}

const struct twin *twins_find(const struct twins *twins, const struct hash_text *key)
{
    const struct twin *const *found = tfind(key, &twins->tree, compare_keys);
    return found ? *found : NULL;
}

bool twins_add(struct twins *twins, const struct twin *twin)
{
    if (twins_find(twins, &twin->key))
        return false;
    struct twin *copy = array_new(1, sizeof *copy);
    *copy = *twin;
    array_require(tsearch(copy, &twins->tree, compare_keys));
    return true;
}

void twins_free(struct twins *twins)
{
    tdestroy(twins->tree, free);
    twins->tree = NULL;
}
