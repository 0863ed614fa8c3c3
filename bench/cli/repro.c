#include "cli/repro.h"

#include "base/process.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/commands.h"
#include "gpu/devices.h"
#include "model/codes.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEY_CAUSE = 256,
    KEY_GPU,
    KEY_NVCC,
    KEY_OUT,
};

/* Programs for it carry PTX that every later card runs, and CUDA 12 and 13 both build them. */
static const char default_gpu[] = "7.5";

struct request {
    int code;
    const char *cause, *gpu, *nvcc, *out;
};

static const struct argp_option options[] = {
    {"cause", KEY_CAUSE, "CAUSE", 0, "Only this cause (default: each usual one)", 0},
    {"gpu", KEY_GPU, "GPU", 0, "The GPU to build for (default: this machine's first, or 7.5)", 0},
    {"nvcc", KEY_NVCC, "PATH", 0, "Build with this nvcc (default: the best at hand)", 0},
    {"out", KEY_OUT, "DIR", 0, "Where sources, programs and transcripts go (required)", 0},
    {0},
};

static const char help[] =
    "Write a standalone .cu that gives a launch error. With nvcc, build it; with the GPU too, run "
    "it and save the transcript.\v"
    "Codes and their causes; those in brackets are written only on request:\n"
    "  701  registers (peek: these errors are not sticky)\n"
    "  1    launch_bounds, shared_memory, stack_limit (9's causes, from CUDA 13)\n"
    "  9    block_threads, block_dimension, grid_dimension; up to CUDA 12\n"
    "  720  cooperative_grid, registers, shared_memory\n"
    "  2    stack_memory";

static bool is_wanted(const struct request *request, const struct repro *repro)
{
    return (int)repro->code == request->code &&
           (request->cause ? repro_is_named(repro, request->cause) : !repro->on_request);
}

static error_t check_request(const struct request *request)
{
    if (!request->code)
        return cli_refuse("give the code to reproduce: 701, 1, 9, 720 or 2");
    if (!request->out)
        return cli_refuse("give --out DIR, the folder to write in");
    char *causes = NULL;
    bool found = false;
    for (size_t i = 0; i < repro_count(); i++) {
        found = found || is_wanted(request, repro_at(i));
        if ((int)repro_at(i)->code == request->code)
            text_append(&causes, "%s%s", causes ? ", " : "", repro_at(i)->name);
    }
    const error_t refusal = found ? 0
                                  : cli_refuse("error %d has no cause '%s'; --cause takes %s",
                                               request->code, request->cause, causes);
    free(causes);
    return refusal;
}

static error_t parse_code(const char *text, struct request *request)
{
    const struct code_entry *entry = code_look_up(text);
    for (size_t i = 0; entry && i < repro_count(); i++)
        if ((int)repro_at(i)->code == entry->number)
            request->code = entry->number;
    return request->code ? 0
                         : cli_refuse("there is no repro of '%s'; give 701, 1, 9, 720 or 2", text);
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct request *request = state->input;
    switch (key) {
    case KEY_CAUSE:
        request->cause = value;
        return 0;
    case KEY_GPU:
        request->gpu = value;
        return 0;
    case KEY_NVCC:
        request->nvcc = value;
        return 0;
    case KEY_OUT:
        request->out = value;
        return 0;
    case ARGP_KEY_ARG:
        return request->code ? ARGP_ERR_UNKNOWN : parse_code(value, request);
    case ARGP_KEY_SUCCESS:
        return check_request(request);
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool find_target(const struct request *request, struct repro_target *target,
                        struct error *error)
{
    struct card card;
    if (!card_find(request->gpu ? request->gpu : default_gpu, &card, error))
        return false;
    static struct devices devices;
    if (!devices_probe(&devices, error)) {
        cli_note("%s", error->message);
        devices.count = 0;
    }
    if (!request->gpu && devices.count)
        card = devices.items[0].card;
    target->arch = card.arch;
    if (devices.count && devices.items[0].card.arch.cc == card.arch.cc)
        target->driver_version = devices.driver_version;
    for (size_t i = 0; i < repro_count(); i++)
        if (is_wanted(request, repro_at(i)) && !repro_check_arch(repro_at(i), &card.arch, error))
            return false;
    return true;
}

/* Writes a file and prints its path. One that differs, perhaps by someone's edits, is kept. */
static bool save(const char *path, const char *text, struct error *error)
{
    struct bytes old = {0};
    bool ok = true;
    if (file_exists(path) &&
        !(file_read_text(path, strlen(text), &old, error) && text_equal(old.data, text))) {
        char *backup = NULL;
        for (int number = 1; !backup || file_exists(backup); number++) {
            free(backup);
            backup = text_format("%s.~%d~", path, number);
        }
        ok = rename(path, backup) == 0 ||
             error_set(error, ERROR_MACHINE, "%s: cannot rename: %s", path, strerror(errno));
        if (ok)
            cli_note("kept the earlier %s as %s", file_name(path), backup);
        free(backup);
    }
    free(old.data);
    if (!ok || !file_write(path, text, strlen(text), error))
        return false;
    puts(path);
    return true;
}

/* The program prints its own transcript, so that it does the same on a machine without us. */
static int run_program(char *program)
{
    char *const argv[] = {program, NULL};
    char *transcript = text_format("%s.txt", program);
    struct process_result result = {0};
    struct error error = {0};
    const bool ok = process_run(argv, NULL, &result, &error) &&
                    (result.status <= EXIT_ANSWER_IS_NO ||
                     error_set(&error, ERROR_MACHINE, "%s ended with status %d: %s", program,
                               result.status, result.err.data)) &&
                    save(transcript, result.out.data, &error);
    const int status = ok ? result.status : cli_fail(&error);
    if (ok)
        cli_note("%s %s", file_name(program),
                 status ? "did NOT give the codes that it expects; see its transcript"
                        : "gave its code on this GPU");
    process_result_free(&result);
    free(transcript);
    return status;
}

static int make_repro(const struct request *request, const struct repro *repro,
                      const struct repro_target *target)
{
    const int cc = target->arch.cc;
    char *stem = repro_stem(repro);
    char *program =
        text_format("%s%s%s", request->out, text_ends_with(request->out, "/") ? "" : "/", stem);
    char *source_path = text_format("%s.cu", program);
    char *source = repro_source(repro, cc);
    char *nvcc = NULL;
    struct error why = {0};
    struct error error = {0};
    int status = EXIT_DONE;
    if (!repro_find_nvcc(repro, target, request->nvcc, &nvcc, &why))
        status = cli_fail(&why);
    else if (!file_make_folder(request->out, &error) || !save(source_path, source, &error) ||
             (nvcc && !repro_build(nvcc, repro, cc, program, &error)))
        status = cli_fail(&error);
    else if (!nvcc)
        cli_note("%s.cu was not built: %s", stem, why.message);
    else if (target->driver_version)
        status = run_program(program);
    else
        cli_note(
            "built %s but did not run it: that needs a GPU of compute capability %s as device 0; "
            "on such a machine, run ./%s > %s.txt",
            program, arch_label(cc).text, stem, stem);
    free(nvcc);
    free(source);
    free(source_path);
    free(program);
    free(stem);
    return status;
}

int command_repro(int argc, char **argv)
{
    struct request request = {0};
    const struct argp argp = {
        .options = options, .parser = parse_option, .args_doc = "CODE", .doc = help};
    if (!cli_parse(&argp, argc, argv, &request))
        return ERROR_INPUT;
    struct repro_target target = {0};
    struct error error = {0};
    if (!find_target(&request, &target, &error))
        return cli_fail(&error);
    int worst = EXIT_DONE;
    for (size_t i = 0; i < repro_count() && worst <= EXIT_ANSWER_IS_NO; i++) {
        const int status =
            is_wanted(&request, repro_at(i)) ? make_repro(&request, repro_at(i), &target) : 0;
        worst = status > worst ? status : worst;
    }
    return worst;
}
