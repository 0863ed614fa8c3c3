#include "analyze/difference.h"

#include "analyze/edges.h"
#include "analyze/outcome.h"
#include "analyze/words.h"
#include "base/array.h"
#include "base/number.h"
#include "record/columns.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* How much longer a kernel that spills can take when local memory lies elsewhere: docs/timing.md.
 */
static const double placement_ratio = 1.12;

static void add_warnings(struct difference *difference)
{
    static const struct {
        const char *key, *subject;
        bool show;
    } facts[] = {
        {"source_hash", "kernel sources", false},
        {"sweep_hash", "sweep files", false},
        {"compiler", "toolkits", true},
        {"l2", "L2 policies", true},
    };
    const struct dataset *a = &difference->base->dataset;
    const struct dataset *b = &difference->other->dataset;
    struct text_list subjects = {0};
    for (size_t i = 0; i < ARRAY_COUNT(facts); i++) {
        const char *first = dataset_fact(a, facts[i].key);
        const char *second = dataset_fact(b, facts[i].key);
        if (first && second && !text_equal(first, second))
            text_list_add(&subjects, facts[i].show ? text_format("%s (%s, %s)", facts[i].subject,
                                                                 first, second)
                                                   : text_copy(facts[i].subject));
    }
    if (a->api && b->api && !text_equal(a->api, b->api))
        text_list_add(&subjects, text_format("APIs (%s, %s)", a->api, b->api));
    if (difference->base->findings.variant_count && difference->other->findings.variant_count &&
        !difference->variants)
        text_list_add(&subjects, text_copy("kernels or defines"));
    for (size_t i = 0; i < subjects.count; i++)
        text_list_add(&difference->warnings,
                      text_format("%s: %s and %s have different %s", a->sweep, a->card, b->card,
                                  subjects.items[i]));
    if (!a->provenance || !b->provenance)
        text_list_add(&difference->warnings,
                      text_format("%s: %s came without provenance, so its kernel source and "
                                  "toolkit are not known to match",
                                  a->sweep, a->provenance ? b->card : a->card));
    text_list_free(&subjects);
}

static void compare_points(struct difference *difference)
{
    const struct findings *base = &difference->base->findings;
    /* The code for one refusal depends on the API. */
    const bool same_api = text_equal(difference->base->dataset.api, difference->other->dataset.api);
    for (size_t i = 0; i < base->point_count; i++) {
        const struct keyed_outcome *a = &base->points[i];
        const struct keyed_outcome *b = findings_point(&difference->other->findings, a->key);
        if (!b)
            continue;
        difference->points++;
        difference->codes_changed +=
            a->code != b->code && (same_api || a->code <= 0 || b->code <= 0);
        difference->blocks_changed +=
            a->blocks != b->blocks && a->blocks != UNKNOWN && b->blocks != UNKNOWN;
    }
}

/* Reports the points that fail in `result` and not in `beside`, and gives their number. */
static size_t compare_failures(struct difference *difference, const struct result *result,
                               const struct result *beside)
{
    const struct row *first = NULL;
    int first_code = UNKNOWN;
    size_t count = 0;
    for (size_t i = 0; i < result->findings.failed_count; i++) {
        const struct keyed_row *failed = &result->findings.failed[i];
        const struct keyed_outcome *point = findings_point(&beside->findings, failed->key);
        if (!point || point->code == OUTCOME_FAILED)
            continue;
        count++;
        if (!first || failed->row.point < first->point) {
            first = &failed->row;
            first_code = point->code;
        }
    }
    if (!first)
        return 0;
    const bool is_new = result == difference->other;
    const char *status = first->status == UNKNOWN ? "without a status"
                                                  : column_find("status")->choices[first->status];
    const struct words outcome = first_code ? words_code(first_code) : words_format("ok");
    char *where = words_where(&result->dataset, first, 0);
    text_list_add(&difference->regressions,
                  text_format("%s: point %" PRId64 "%s%s was %s and is %s (%s point%s in all)",
                              is_new ? "new failure" : "failure in the earlier run",
                              (int64_t)first->point, *where ? " at " : "", where,
                              is_new ? outcome.text : status, is_new ? status : outcome.text,
                              words_count(count).text, text_plural((int64_t)count)));
    free(where);
    return count;
}

static void compare_edges(struct difference *difference, size_t codes_changed)
{
    const struct cohort pair = {(const struct result *[]){difference->base, difference->other}, 2};
    struct shared_edge *edges = NULL;
    const size_t count = edges_join(&pair, &edges);
    char *text = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!edges[i].moved || difference->edges_moved++)
            continue;
        char *name = edges_name(&pair, &edges[i]);
        text = text_format("the last good %s was %s and is %s", name,
                           words_number(edges[i].on[0]->before_value).text,
                           words_number(edges[i].on[1]->before_value).text);
        free(name);
    }
    if (text)
        text_list_add(&difference->regressions,
                      text_format("moved edge: %s (%s in all)", text,
                                  words_count(difference->edges_moved).text));
    else if (codes_changed)
        text_list_add(&difference->regressions,
                      text_format("moved edge: the outcome changed at %s point%s",
                                  words_count(codes_changed).text,
                                  text_plural((int64_t)codes_changed)));
    free(text);
    edges_free(edges, count);
}

static void compare_variants(struct difference *difference)
{
    const struct findings *base = &difference->base->findings;
    const struct findings *other = &difference->other->findings;
    const struct row *worst = NULL;
    int worst_growth = 0;
    for (size_t i = 0; i < base->variant_count; i++) {
        const struct row *a = &base->variants[i].row;
        const struct row *b =
            findings_row(other->variants, other->variant_count, base->variants[i].key);
        if (!b)
            continue;
        const bool known = a->spill_store_bytes != UNKNOWN && b->spill_store_bytes != UNKNOWN;
        const int growth = known ? b->spill_store_bytes - a->spill_store_bytes : 0;
        difference->variants++;
        difference->regs_changed += a->regs != b->regs;
        difference->spills_changed += growth != 0;
        difference->spills_grown += growth > 0;
        if (growth > worst_growth) {
            worst = b;
            worst_growth = growth;
        }
    }
    if (!worst)
        return;
    char *where = words_where(&difference->other->dataset, worst, ~VARIANT_AXES);
    text_list_add(
        &difference->regressions,
        text_format("new spills: spill stores grew from %d to %d bytes%s%s (%s variant%s in all)",
                    worst->spill_store_bytes - worst_growth, worst->spill_store_bytes,
                    *where ? " at " : "", where, words_count(difference->spills_grown).text,
                    text_plural((int64_t)difference->spills_grown)));
    free(where);
}

/* Where a point was measured twice, the benefit of the doubt goes to the newer run. */
static bool is_slower(const struct row *a, const struct row *b, double tolerance_pct)
{
    const struct timing before = {fmax(a->time_us, a->repeat_time_us), a->noise_pct};
    const struct timing after = {fmin(b->time_us, b->repeat_time_us), b->noise_pct};
    /* The gap in front of each launch differs by some tenths of a microsecond between runs. */
    const double gaps_us = 0.5 * fmax(b->launches, 1);
    return after.time_us > before.time_us + gaps_us &&
           step_stands_out(before, after, tolerance_pct);
}

static int compare_ratios(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static void compare_times(struct difference *difference, double tolerance_pct)
{
    const struct findings *base = &difference->base->findings;
    const struct findings *other = &difference->other->findings;
    double *ratios = array_new(base->timed_count, sizeof(double));
    const struct row *worst = NULL;
    double worst_ratio = 0;
    bool beyond_placement = false;
    for (size_t i = 0; i < base->timed_count; i++) {
        const struct row *a = &base->timed[i].row;
        const struct row *b = findings_row(other->timed, other->timed_count, base->timed[i].key);
        if (!b) {
            const struct keyed_outcome *point = findings_point(other, base->timed[i].key);
            difference->times_lost += point && point->code == 0;
            continue;
        }
        const double ratio = ratios[difference->timed++] = b->time_us / a->time_us;
        difference->within_one_pct += fabs(ratio - 1) <= 0.01;
        if (!is_slower(a, b, tolerance_pct))
            continue;
        if (a->doubt || b->doubt) {
            difference->slower_in_doubt++;
            continue;
        }
        difference->slower++;
        beyond_placement |= b->stack_bytes <= 0 || ratio > placement_ratio;
        if (ratio > worst_ratio) {
            worst = b;
            worst_ratio = ratio;
        }
    }
    qsort(ratios, difference->timed, sizeof(double), compare_ratios);
    difference->least_ratio = difference->timed ? ratios[0] : NAN;
    difference->median_ratio = difference->timed ? ratios[difference->timed / 2] : NAN;
    difference->greatest_ratio = difference->timed ? ratios[difference->timed - 1] : NAN;
    free(ratios);
    if (!worst)
        return;
    char *where = words_where(&difference->other->dataset, worst, 0);
    const char *remark = beyond_placement ? ""
                                          : "; only kernels that use local memory are slower, by "
                                            "no more than where it lies can account for";
    text_list_add(&difference->regressions,
                  text_format("slowdown: the time rose from %s to %s%s%s (%s point%s in all)%s",
                              words_time(worst->time_us / worst_ratio).text,
                              words_time(worst->time_us).text, *where ? " at " : "", where,
                              words_count(difference->slower).text,
                              text_plural((int64_t)difference->slower), remark));
    free(where);
}

static void compare_cliffs(struct difference *difference)
{
    const struct result *base = difference->base;
    const struct findings *other = &difference->other->findings;
    for (size_t i = 0; i < base->findings.cliff_count; i++) {
        const struct cliff *cliff = &base->findings.cliffs[i];
        const struct row *fast = findings_row(other->timed, other->timed_count,
                                              dataset_key(&base->dataset, &cliff->fast, 0));
        const struct row *slow = findings_row(other->timed, other->timed_count,
                                              dataset_key(&base->dataset, &cliff->slow, 0));
        difference->cliffs_in_both += fast && slow && fast->time_us < slow->time_us &&
                                      cliff_check(fast, slow) >= CLIFF_NOT_REPEATED;
    }
}

void difference_find(const struct result *base, const struct result *other, double tolerance_pct,
                     struct difference *difference)
{
    *difference = (struct difference){.base = base, .other = other};
    compare_points(difference);
    size_t failures = compare_failures(difference, other, base);
    failures += compare_failures(difference, base, other);
    compare_edges(difference,
                  difference->codes_changed > failures ? difference->codes_changed - failures : 0);
    compare_variants(difference);
    compare_times(difference, tolerance_pct);
    compare_cliffs(difference);
    add_warnings(difference);
}

void difference_free(struct difference *difference)
{
    text_list_free(&difference->warnings);
    text_list_free(&difference->regressions);
}

const char *difference_unsure(const struct difference *difference)
{
    if (!difference->points)
        return "it shares no point with the earlier run";
    if (difference->other->dataset.unfinished)
        return "it is unfinished; run the same command again to finish it";
    if (!difference->other->dataset.provenance &&
        difference->points < difference->base->findings.point_count)
        return "it lacks points of the earlier run, and has no provenance to show that it is whole";
    if (difference->base->dataset.has_doubles || difference->other->dataset.has_doubles)
        return "a point has more than one row; keep each run in a file of its own";
    if (difference->times_lost)
        return "it has no time_us at points that launched, and that the earlier run timed";
    if (10 * difference->slower_in_doubt > difference->timed)
        return "over a tenth of its times are slower but doubtful; measure again on a quiet GPU";
    return NULL;
}
