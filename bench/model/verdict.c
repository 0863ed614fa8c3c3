#include "model/verdict.h"

#include "base/number.h"

#include <strings.h>

struct cause_entry {
    const char *name, *phrase;
    enum launch_code code; /* from a CUDA 12 runtime, for a plain launch */
};

static const struct cause_entry causes[CAUSE_COUNT] = {
    [CAUSE_NONE] = {"", "launches", CODE_SUCCESS},
    [CAUSE_BLOCK_DIMENSION] = {"block_dimension", "a block dimension is zero or past its limit",
                               CODE_INVALID_CONFIGURATION},
    [CAUSE_BLOCK_THREADS] = {"block_threads", "too many threads in the block",
                             CODE_INVALID_CONFIGURATION},
    [CAUSE_GRID_DIMENSION] = {"grid_dimension", "a grid dimension is zero or past its limit",
                              CODE_INVALID_CONFIGURATION},
    [CAUSE_LAUNCH_BOUNDS] = {"launch_bounds", "the block is wider than the launch bounds",
                             CODE_INVALID_VALUE},
    [CAUSE_COOPERATIVE_UNSUPPORTED] = {"cooperative_unsupported",
                                       "the card has no cooperative launch", CODE_NOT_SUPPORTED},
    [CAUSE_SHARED_MEMORY] = {"shared_memory", "too much shared memory for the block",
                             CODE_INVALID_VALUE},
    [CAUSE_REGISTERS] = {"registers", "too many registers for the block", CODE_OUT_OF_RESOURCES},
    [CAUSE_COOPERATIVE_GRID] = {"cooperative_grid", "more blocks than the card holds at once",
                                CODE_COOPERATIVE_TOO_LARGE},
    [CAUSE_CLUSTER_UNSUPPORTED] = {"cluster_unsupported", "the card has no thread block clusters",
                                   CODE_INVALID_CLUSTER_SIZE},
    [CAUSE_CLUSTER_SIZE] = {"cluster_size", "the cluster is past the portable size",
                            CODE_INVALID_CLUSTER_SIZE},
    [CAUSE_CLUSTER_GRID] = {"cluster_grid", "the grid is not a whole number of clusters",
                            CODE_INVALID_CLUSTER_SIZE},
    [CAUSE_STACK_LIMIT] = {"stack_limit", "the stack is past the per-thread limit",
                           CODE_INVALID_VALUE},
    [CAUSE_STACK_MEMORY] = {"stack_memory", "the stacks do not fit in device memory",
                            CODE_OUT_OF_MEMORY},
};

/* No card is short of memory for stacks up to this size, so its memory need not be known. */
enum {
    HARMLESS_STACK_BYTES = 8 * 1024
};

const char *cause_name(enum cause cause)
{
    return causes[cause].name;
}

const char *cause_phrase(enum cause cause)
{
    return causes[cause].phrase;
}

bool cause_parse(const char *text, enum cause *cause)
{
    for (enum cause each = 0; each < CAUSE_COUNT; each++)
        if (strcasecmp(text ? text : "", causes[each].name) == 0) {
            *cause = each;
            return true;
        }
    return false;
}

int64_t verdict_stack_reserve_bytes(const struct card *card, const struct kernel_usage *kernel)
{
    return number_multiply((int64_t)card->sms * card->arch.max_threads_per_sm, kernel->stack_bytes);
}

static bool outside(const int64_t shape[3], const int64_t limits[3])
{
    for (size_t i = 0; i < 3; i++)
        if (shape[i] < 1 || shape[i] > limits[i])
            return true;
    return false;
}

static bool breaks(enum cause cause, const struct card *card, const struct kernel_usage *kernel,
                   const struct launch *launch, const struct occupancy *occupancy)
{
    const struct arch *arch = &card->arch;
    switch (cause) {
    case CAUSE_BLOCK_DIMENSION:
        /* A plain block of 1025 threads is better described by its thread count. */
        return outside(launch->block, arch->max_block) &&
               launch_block_threads(launch) <= arch->max_block_threads;
    case CAUSE_BLOCK_THREADS:
        return launch_block_threads(launch) > arch->max_block_threads;
    case CAUSE_GRID_DIMENSION:
        return outside(launch->grid, arch->max_grid);
    case CAUSE_LAUNCH_BOUNDS:
        return kernel->launch_bounds && launch_block_threads(launch) > kernel->launch_bounds;
    case CAUSE_COOPERATIVE_UNSUPPORTED:
        return launch->cooperative && !arch->cooperative;
    case CAUSE_SHARED_MEMORY:
        return occupancy->blocks_by[LIMITER_SHARED_MEMORY] == 0;
    case CAUSE_REGISTERS:
        return occupancy->blocks_by[LIMITER_REGISTERS] == 0;
    case CAUSE_COOPERATIVE_GRID:
        return launch->cooperative && card->sms != UNKNOWN &&
               launch_grid_blocks(launch) > (int64_t)occupancy->blocks_per_sm * card->sms;
    case CAUSE_CLUSTER_UNSUPPORTED:
        return launch->cluster > 1 && !arch->max_cluster;
    case CAUSE_CLUSTER_SIZE:
        return arch->max_cluster && launch->cluster > arch->max_cluster;
    case CAUSE_CLUSTER_GRID:
        return launch->cluster && launch->grid[0] % launch->cluster != 0;
    case CAUSE_STACK_LIMIT:
        return kernel->stack_bytes > arch->max_stack_bytes;
    case CAUSE_STACK_MEMORY:
        return card->sms != UNKNOWN && card->memory_bytes != UNKNOWN &&
               verdict_stack_reserve_bytes(card, kernel) > card->memory_bytes;
    case CAUSE_NONE:
    case CAUSE_COUNT:
        break;
    }
    return false;
}

bool verdict_breaks(enum cause cause, const struct card *card, const struct kernel_usage *kernel,
                    const struct launch *launch)
{
    const struct occupancy occupancy = occupancy_predict(&card->arch, kernel, launch);
    return breaks(cause, card, kernel, launch, &occupancy);
}

static enum missing_fact fact_needed(enum cause cause, const struct card *card,
                                     const struct kernel_usage *kernel, const struct launch *launch,
                                     const struct occupancy *occupancy)
{
    if (cause == CAUSE_COOPERATIVE_GRID && launch->cooperative && card->sms == UNKNOWN &&
        launch_grid_blocks(launch) > occupancy->blocks_per_sm)
        return MISSING_SMS;
    if (cause != CAUSE_STACK_MEMORY || kernel->stack_bytes <= HARMLESS_STACK_BYTES)
        return MISSING_NOTHING;
    if (card->sms == UNKNOWN)
        return MISSING_SMS;
    return card->memory_bytes == UNKNOWN ? MISSING_MEMORY : MISSING_NOTHING;
}

struct verdict verdict_predict(const struct card *card, const struct kernel_usage *kernel,
                               const struct launch *launch)
{
    struct verdict verdict = {.cooperative = launch->cooperative,
                              .occupancy = occupancy_predict(&card->arch, kernel, launch)};
    for (int late = 0; late <= launch->cooperative; late++)
        for (enum cause each = 0; each < CAUSE_COUNT && !verdict.cause && !verdict.missing;
             each++) {
            const bool of_stack = each == CAUSE_STACK_LIMIT || each == CAUSE_STACK_MEMORY;
            if (late != (launch->cooperative && of_stack))
                continue;
            verdict.missing = fact_needed(each, card, kernel, launch, &verdict.occupancy);
            if (breaks(each, card, kernel, launch, &verdict.occupancy))
                verdict.cause = each;
        }
    return verdict;
}

enum launch_code verdict_code(const struct verdict *verdict, enum api api)
{
    /* A block that cannot be placed leaves room for no cooperative grid at all. */
    if (verdict->cooperative &&
        (verdict->cause == CAUSE_SHARED_MEMORY || verdict->cause == CAUSE_REGISTERS))
        return CODE_COOPERATIVE_TOO_LARGE;
    const enum launch_code code = causes[verdict->cause].code;
    return code == CODE_INVALID_CONFIGURATION && api != API_RUNTIME12 ? CODE_INVALID_VALUE : code;
}
