#include "analyze/cliff.h"

#include "analyze/outcome.h"
#include "analyze/words.h"
#include "base/number.h"
#include "model/occupancy.h"

#include <math.h>

static const struct {
    const char *name, *phrase;
} causes[CLIFF_CAUSE_COUNT] = {
    [CLIFF_UNEXPLAINED] = {"unexplained", "unexplained"},
    [CLIFF_SPILLS_START] = {"spills_start", "spills start"},
    [CLIFF_MORE_SPILLS] = {"more_spills", "more spills"},
    [CLIFF_BLOCK_LOST] = {"block_lost", "a resident block lost"},
    [CLIFF_FEWER_WARPS] = {"fewer_warps", "fewer resident warps"},
    [CLIFF_CARVEOUT] = {"carveout_step", "a carve-out step"},
    [CLIFF_LAST_WAVE] = {"last_wave", "a part-filled last wave"},
    [CLIFF_PART_WARP] = {"part_warp", "a part-filled warp"},
};

const char *cliff_cause_name(enum cliff_cause cause)
{
    return causes[cause].name;
}

const char *cliff_cause_phrase(enum cliff_cause cause)
{
    return causes[cause].phrase;
}

static struct timing second_timing(const struct row *row)
{
    return (struct timing){row->repeat_time_us > 0 ? row->repeat_time_us : row->time_us,
                           row->noise_pct};
}

enum cliff_check cliff_check(const struct row *a, const struct row *b)
{
    if (!step_stands_out(outcome_timing(a), outcome_timing(b), STEP_MIN_PCT))
        return CLIFF_NO_STEP;
    const struct timing again_a = second_timing(a);
    const struct timing again_b = second_timing(b);
    /* Half the size will do, so that a step of just over the minimum is not decided twice. */
    if (!step_stands_out(again_a, again_b, STEP_MIN_PCT / 2) ||
        (again_a.time_us < again_b.time_us) != (a->time_us < b->time_us))
        return CLIFF_DID_NOT_HOLD;
    return a->repeat_time_us > 0 && b->repeat_time_us > 0 ? CLIFF_HELD : CLIFF_NOT_REPEATED;
}

/* The functions below give NaN where the row lacks what they need. */
static double known(int64_t value)
{
    return value == UNKNOWN ? NAN : (double)value;
}

static double spill_bytes(const struct row *row)
{
    return known(row->spill_store_bytes) + (double)number_max(row->spill_load_bytes, 0);
}

static double block_warps(const struct row *row)
{
    return ceil(known(outcome_threads(row)) / WARP_THREADS);
}

static double resident_warps(const struct row *row)
{
    return known(outcome_blocks(row)) * block_warps(row);
}

static double waves(const struct row *row)
{
    return known(outcome_grid_blocks(row)) / (known(outcome_blocks(row)) * known(row->sms));
}

/* The share of the SM's memory that is not L1 cache. With no preference, the driver sets aside
 * the least that holds the resident blocks. */
static double carveout_kib(const struct row *row)
{
    int cc = 0;
    struct arch arch;
    if (!row->cc || !arch_parse_cc(row->cc, &cc) || !arch_find(cc, &arch) || cc < 70 ||
        row->dynamic_smem_bytes < 0 || row->dynamic_smem_bytes > INT32_MAX ||
        row->carveout_pct > 100)
        return NAN;
    const struct kernel_usage kernel = {.static_smem_bytes =
                                            (int)number_max(row->static_smem_bytes, 0)};
    struct launch launch = launch_plain(WARP_THREADS);
    launch.dynamic_smem_bytes = row->dynamic_smem_bytes;
    launch.carveout_pct = row->carveout_pct;
    const struct occupancy sizes = occupancy_predict(&arch, &kernel, &launch);
    if (row->carveout_pct != UNKNOWN)
        return (double)sizes.smem_per_sm_bytes / 1024;
    if (row->dynamic_smem_bytes + kernel.static_smem_bytes == 0)
        return NAN;
    const double needed = (double)sizes.smem_per_block_bytes * known(outcome_blocks(row));
    for (size_t i = 0; i < MAX_CARVEOUTS; i++)
        if (arch.carveout_kib[i] * 1024 >= needed)
            return arch.carveout_kib[i];
    return NAN;
}

/* How much longer a run takes for leaving the rest of its last wave, or warp, idle. */
static double wave_waste(const struct row *row)
{
    return ceil(waves(row)) / waves(row);
}

static double warp_waste(const struct row *row)
{
    return block_warps(row) * WARP_THREADS / known(outcome_threads(row));
}

enum cliff_cause cliff_cause(const struct row *fast, const struct row *slow)
{
    if (spill_bytes(fast) == 0 && spill_bytes(slow) > 0 &&
        !(resident_warps(slow) < resident_warps(fast)))
        return CLIFF_SPILLS_START;
    /* A ratio explains a step if it comes to a third of it, on a scale of logarithms. */
    const double enough = cbrt(slow->time_us / fast->time_us);
    const bool lost = known(outcome_blocks(slow)) < known(outcome_blocks(fast));
    const double warp_loss = resident_warps(fast) / resident_warps(slow);
    const double wave_loss = wave_waste(slow) / wave_waste(fast);
    if (lost && warp_loss > 1)
        return CLIFF_BLOCK_LOST;
    if (spill_bytes(slow) > spill_bytes(fast))
        return CLIFF_MORE_SPILLS;
    if (carveout_kib(slow) > carveout_kib(fast) && !(warp_loss >= enough))
        return CLIFF_CARVEOUT;
    if (warp_waste(slow) / warp_waste(fast) >= enough)
        return CLIFF_PART_WARP;
    if (wave_loss >= enough && !(warp_loss > wave_loss))
        return CLIFF_LAST_WAVE;
    return warp_loss >= enough ? CLIFF_FEWER_WARPS : CLIFF_UNEXPLAINED;
}

char *cliff_evidence(enum cliff_cause cause, const struct row *fast, const struct row *slow)
{
    switch (cause) {
    case CLIFF_SPILLS_START:
    case CLIFF_MORE_SPILLS:
        return text_format("spill stores and loads grow from %s to %s bytes",
                           words_number(spill_bytes(fast)).text,
                           words_number(spill_bytes(slow)).text);
    case CLIFF_BLOCK_LOST:
        return text_format("blocks per SM fall from %d to %d", outcome_blocks(fast),
                           outcome_blocks(slow));
    case CLIFF_FEWER_WARPS:
        return text_format("warps per SM fall from %.0f to %.0f", resident_warps(fast),
                           resident_warps(slow));
    case CLIFF_CARVEOUT:
        return text_format("the carve-out grows from %.0f to %.0f KiB, which leaves less L1 cache",
                           carveout_kib(fast), carveout_kib(slow));
    case CLIFF_LAST_WAVE:
        return text_format("the grid is %.2f waves instead of %.2f", waves(slow), waves(fast));
    case CLIFF_PART_WARP:
        return text_format("%.0f%% of the block's lanes are idle", 100 - 100 / warp_waste(slow));
    default:
        return text_copy("spills, residency, carve-out and waves do not account for it");
    }
}
