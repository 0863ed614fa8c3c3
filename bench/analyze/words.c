#include "analyze/words.h"

#include "analyze/outcome.h"
#include "base/number.h"
#include "model/verdict.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *unit;
    const char *before, *after; /* a value */
    const char *none;
} axes[AXIS_PARAMS] = {
    [AXIS_CASE] = {"case", "", "", "", "no case"},
    [AXIS_KERNEL] = {"kernel", "", "", "", "no kernel"},
    [AXIS_API] = {"API", "", "", "", "no API"},
    [AXIS_OPTIN] = {"opt-in", "", "opt-in ", "", ""},
    [AXIS_COOPERATIVE] = {"cooperative", "", "cooperative ", "", ""},
    [AXIS_LAUNCHES] = {"launches", "", "", " launches", ""},
    [AXIS_CAP] = {"register cap", "registers", "cap ", "", "no cap"},
    [AXIS_BOUNDS] = {"launch bounds", "threads", "bounds ", "", "no bounds"},
    [AXIS_CARVEOUT] = {"preferred carve-out", "%", "carve-out ", "%", "default carve-out"},
    [AXIS_CLUSTER] = {"cluster size", "blocks", "cluster ", "", "no cluster"},
    [AXIS_SMEM] = {"dynamic shared memory", "bytes", "", " bytes shared", "shared unknown"},
    [AXIS_BLOCK] = {"block size", "threads", "", " threads", "block unknown"},
    [AXIS_BLOCK_Y] = {"block y", "threads", "block y ", "", ""},
    [AXIS_BLOCK_Z] = {"block z", "threads", "block z ", "", ""},
    [AXIS_GRID] = {"grid size", "blocks", "grid ", "", "grid unknown"},
    [AXIS_GRID_Y] = {"grid y", "blocks", "grid y ", "", ""},
    [AXIS_GRID_Z] = {"grid z", "blocks", "grid z ", "", ""},
};

struct words words_format(const char *format, ...)
{
    struct words words;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof words.text) {
        size_t end = sizeof words.text - sizeof "…";
        while (end && (words.text[end] & 0xC0) == 0x80) /* inside a character */
            end--;
        snprintf(words.text + end, sizeof "…", "…");
    }
    return words;
}

struct words words_number(double value)
{
    if (value == floor(value) && fabs(value) < 1e15)
        return words_format("%s", text_grouped((int64_t)value).text);
    return words_format("%.6g", value);
}

struct words words_count(size_t count)
{
    return words_number((double)count);
}

struct words words_time(double time_us)
{
    if (time_us >= 999500)
        return words_format("%.3g s", time_us / 1e6);
    if (time_us >= 999.5)
        return words_format("%.3g ms", time_us / 1e3);
    return words_format("%.3g µs", time_us);
}

struct words words_ratio(double size_pct)
{
    if (size_pct >= 99.5)
        return words_format("%.1f×", 1 + size_pct / 100);
    return words_format("%.*f%%", size_pct < 9.95, size_pct);
}

struct words words_code(int code)
{
    switch (code) {
    case CODE_SUCCESS:
        return words_format("launches");
    case UNKNOWN:
        return words_format("unknown");
    case OUTCOME_FAILED:
        return words_format("failed");
    case CODE_INVALID_VALUE:
        return words_format("%d (invalid value)", code);
    case CODE_OUT_OF_MEMORY:
        return words_format("%d (out of memory)", code);
    case CODE_INVALID_CONFIGURATION:
        return words_format("%d (invalid configuration)", code);
    case CODE_OUT_OF_RESOURCES:
        return words_format("%d (out of resources)", code);
    case CODE_COOPERATIVE_TOO_LARGE:
        return words_format("%d (cooperative launch too large)", code);
    case CODE_NOT_SUPPORTED:
        return words_format("%d (not supported)", code);
    case CODE_INVALID_CLUSTER_SIZE:
        return words_format("%d (invalid cluster size)", code);
    default:
        return words_format("error %d", code);
    }
}

const char *words_cause(const char *name)
{
    enum cause cause = CAUSE_NONE;
    if (!name)
        return "the model did not expect this";
    return cause_parse(name, &cause) ? cause_phrase(cause) : name;
}

struct words words_axis(const struct dataset *dataset, size_t axis)
{
    if ((axis == AXIS_BLOCK || axis == AXIS_GRID) &&
        dataset->varying & axis_family(axis) & ~axis_bit(axis))
        return words_format("%s x", axis == AXIS_BLOCK ? "block" : "grid");
    return words_format("%s", axis < AXIS_PARAMS ? axes[axis].name
                                                 : dataset->table.params.items[axis - AXIS_PARAMS]);
}

const char *words_unit(size_t axis)
{
    return axis < AXIS_PARAMS ? axes[axis].unit : "";
}

struct words words_amount(size_t axis, double value)
{
    const char *unit = words_unit(axis);
    if (value == 1 && text_ends_with(unit, "s"))
        return words_format("1 %.*s", (int)strlen(unit) - 1, unit);
    return words_format("%s%s%s", words_number(value).text, isalpha(*unit) ? " " : "", unit);
}

struct words words_value(const struct dataset *dataset, size_t axis, double value)
{
    if (axis >= AXIS_PARAMS)
        return words_format("%s=%s", words_axis(dataset, axis).text, words_number(value).text);
    if (axis == AXIS_SMEM && value == 0)
        return words_format("no dynamic shared");
    if (axis == AXIS_SMEM && fmod(value, 1024) == 0)
        return words_format("%s KiB shared", words_number(value / 1024).text);
    if (axis == AXIS_BLOCK && value == 1)
        return words_format("1 thread");
    return words_format("%s%s%s", axes[axis].before, words_number(value).text, axes[axis].after);
}

static struct words shape_words(const char *name, int64_t x, int64_t y, int64_t z)
{
    if (z == 1)
        return words_format("%s %" PRId64 "×%" PRId64, name, x, y);
    return words_format("%s %" PRId64 "×%" PRId64 "×%" PRId64, name, x, y, z);
}

static bool is_shaped(int64_t y, int64_t z)
{
    return y != UNKNOWN && z != UNKNOWN && (y != 1 || z != 1);
}

static struct words setting_words(const struct dataset *dataset, const struct row *row, size_t axis)
{
    const struct position position = axis_position(row, axis);
    if (axis == AXIS_BLOCK && is_shaped(row->block_y, row->block_z))
        return shape_words("block", row->block_x, row->block_y, row->block_z);
    if (axis == AXIS_GRID && is_shaped(row->grid_y, row->grid_z))
        return shape_words("grid", row->grid_x, row->grid_y, row->grid_z);
    if (axis == AXIS_GRID && position.text && row->cooperative == 1)
        return words_format("grid %s", position.text); /* its number follows the other settings */
    if (axis == AXIS_OPTIN)
        return words_format("%s", position.number > 0 ? "with opt-in" : "no opt-in");
    if (axis == AXIS_COOPERATIVE)
        return words_format("%s", position.number > 0 ? "cooperative" : "plain launch");
    if (!isnan(position.number))
        return words_value(dataset, axis, position.number);
    if (axis >= AXIS_PARAMS)
        return words_format("%s=%s", words_axis(dataset, axis).text,
                            position.text ? position.text : "unset");
    return words_format("%s", position.text ? position.text : axes[axis].none);
}

char *words_settings(const struct dataset *dataset, const struct row *row, axis_set set)
{
    const axis_set left_out = dataset_part(dataset, row)->varying & ~set;
    char *text = text_copy("");
    for (size_t axis = 0; axis < axis_count(&dataset->table); axis++) {
        if (!(set & axis_bit(axis)))
            continue;
        const axis_set family = axis_family(axis);
        text_append(&text, "%s", *text ? ", " : "");
        if (left_out & family) { /* so not the whole shape */
            text_append(&text, "%s %s", words_axis(dataset, axis).text,
                        words_number(axis_position(row, axis).number).text);
        } else {
            text_append(&text, "%s",
                        setting_words(dataset, row, (size_t)__builtin_ctzll(family)).text);
            set &= ~family;
        }
    }
    return text;
}

char *words_where(const struct dataset *dataset, const struct row *row, axis_set skipped)
{
    const axis_set varying =
        dataset_part(dataset, row)->varying | (dataset->varying & axis_bit(AXIS_CASE));
    return words_settings(dataset, row, varying & ~skipped);
}
