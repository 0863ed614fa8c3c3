#include "model/launch.h"

#include "base/number.h"

#include <strings.h>

static const char *const api_names[API_COUNT] = {"driver", "runtime12", "runtime13"};

const char *api_name(enum api api)
{
    return api_names[api];
}

bool api_parse(const char *text, enum api *api)
{
    for (enum api each = 0; each < API_COUNT; each++)
        if (strcasecmp(text, api_names[each]) == 0) {
            *api = each;
            return true;
        }
    return false;
}

struct launch launch_plain(int64_t threads)
{
    return (struct launch){.block = {threads, 1, 1}, .grid = {1, 1, 1}, .carveout_pct = UNKNOWN};
}

static int64_t volume(const int64_t shape[3])
{
    return number_multiply(number_multiply(shape[0], shape[1]), shape[2]);
}

int64_t launch_block_threads(const struct launch *launch)
{
    return volume(launch->block);
}

int64_t launch_grid_blocks(const struct launch *launch)
{
    return volume(launch->grid);
}
