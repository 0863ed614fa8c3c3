/* What the commands share: argument parsing, messages and exit statuses. */
#pragma once

#include "base/error.h"

#include <argp.h>
#include <stdint.h>

/* Beside the kinds of error, which are exit statuses 2 and 3. */
enum {
    EXIT_DONE = 0,
    EXIT_ANSWER_IS_NO = 1,
};

/* Parses a command's arguments; argv[0] is its name. False once one line has said what is wrong.
 * A parser refuses a value with `return cli_refuse(...)`. */
bool cli_parse(const struct argp *argp, int argc, char **argv, void *input);
error_t cli_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Reads a flag's whole number, or refuses it. */
error_t cli_parse_int(const char *flag, const char *text, int64_t min, int64_t max, int64_t *value);

/* One line on stderr, after "launchmap: ". */
void cli_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints the error and returns its exit status. */
int cli_fail(const struct error *error);
