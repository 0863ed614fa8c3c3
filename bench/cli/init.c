#include "base/file.h"
#include "cli/cli.h"
#include "cli/commands.h"
#include "run/starter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct init {
    const char *source, *kernel, *out;
    bool force;
};

/* NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature */
static error_t parse(int key, char *value, struct argp_state *state)
{
    struct init *init = state->input;
    switch (key) {
    case 'k':
        init->kernel = value;
        return 0;
    case 'o':
        init->out = value;
        return 0;
    case 'f':
        init->force = true;
        return 0;
    case ARGP_KEY_ARG:
        if (init->source)
            return ARGP_ERR_UNKNOWN;
        init->source = value;
        return 0;
    case ARGP_KEY_NO_ARGS:
        return cli_refuse("name the .cu file that holds the kernel");
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

/* The way from the sweep file's folder to the source, so that the two can move together. */
static char *relative_path(const char *source, const char *sweep_file)
{
    char *parent = file_parent(sweep_file);
    char *from = realpath(parent, NULL);
    char *to = realpath(source, NULL);
    struct text_list up = {0};
    struct text_list down = {0};
    text_list_split(&up, from ? from : "", "/");
    text_list_split(&down, to ? to : source, "/");
    size_t shared = 0;
    while (shared < up.count && shared + 1 < down.count &&
           text_equal(up.items[shared], down.items[shared]))
        shared++;
    char *path = text_copy("");
    for (size_t i = shared; i < up.count; i++)
        text_append(&path, "../");
    for (size_t i = shared; i < down.count; i++)
        text_append(&path, "%s%s", i > shared ? "/" : "", down.items[i]);
    text_list_free(&up);
    text_list_free(&down);
    free(to);
    free(from);
    free(parent);
    return path;
}

static bool write_starter(const struct init *init, const char *out, struct error *error)
{
    struct source source = {0};
    char *path = relative_path(init->source, out);
    char *text = NULL;
    bool ok = source_load(init->source, NULL, &source, error);
    if (ok && file_exists(out) && (!init->force || text_ends_with(out, ".cu")))
        ok = error_set(error, ERROR_INPUT, "%s is there already; give another --out%s", out,
                       init->force ? "" : ", or --force to replace it");
    ok = ok && (text = starter_write(&source, path, init->kernel, error)) != NULL &&
         file_write(out, text, strlen(text), error);
    free(text);
    free(path);
    source_free(&source);
    return ok;
}

int command_init(int argc, char **argv)
{
    static const struct argp_option options[] = {
        {"kernel", 'k', "NAME", 0, "Which kernel, if the file has several", 0},
        {"out", 'o', "FILE.ini", 0, "Where to write (default: beside the source)", 0},
        {"force", 'f', 0, 0, "Replace a sweep file that is there", 0},
        {0},
    };
    const struct argp argp = {
        .options = options,
        .parser = parse,
        .args_doc = "FILE.cu",
        .doc = "Write a starter sweep file for a kernel. Its sizes are guesses, to be checked.",
    };
    struct init init = {0};
    if (!cli_parse(&argp, argc, argv, &init))
        return ERROR_INPUT;
    const size_t stem = strlen(init.source) - (text_ends_with(init.source, ".cu") ? 3 : 0);
    char *out = init.out ? text_copy(init.out) : text_format("%.*s.ini", (int)stem, init.source);
    struct error error;
    const int status = write_starter(&init, out, &error) ? EXIT_DONE : cli_fail(&error);
    if (status == EXIT_DONE)
        printf("Wrote %s. Check its sizes, then give it to 'launchmap run'.\n", out);
    free(out);
    return status;
}
