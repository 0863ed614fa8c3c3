/* Compiling a whole program's device code with `nvcc -cubin`. */
#include "base/array.h"
#include "base/embedded.h"
#include "base/process.h"
#include "compile/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_OUTPUT_BYTES = 1 << 30
};

static bool ask(const char *path, const char *flag, struct process_result *answer,
                struct error *error)
{
    struct text_list argv = {0};
    text_list_add(&argv, text_copy(path));
    text_list_add(&argv, text_copy(flag));
    const bool ok = process_run(argv.items, NULL, answer, error);
    text_list_free(&argv);
    return ok;
}

bool nvcc_open(const char *path, struct compiler *compiler, bool *targets, struct error *error)
{
    struct process_result about = {0};
    struct process_result codes = {0};
    bool ok = ask(path, "--version", &about, error) && ask(path, "--list-gpu-code", &codes, error);
    const char *mark = ok ? strstr(about.out.data, ", V") : NULL;
    if (mark) {
        const char *version = mark + strlen(", V");
        char *rest = NULL;
        const long major = strtol(version, &rest, 10);
        compiler->version = (int)(major * 1000 + strtol(rest + (*rest == '.'), NULL, 10) * 10);
        snprintf(compiler->name, sizeof compiler->name, "nvcc %.*s",
                 (int)strspn(version, "0123456789."), version);
        char *code = text_format("sm_%d", compiler->cc);
        *targets = source_find_word(codes.out.data, code) != NULL;
        free(code);
    } else if (ok) {
        ok = error_set(error, ERROR_MACHINE, "%s does not answer --version as nvcc does", path);
    }
    process_result_free(&about);
    process_result_free(&codes);
    return ok;
}

static bool write_text(const char *folder, const char *name, const char *text, struct error *error)
{
    char *path = text_format("%s/%s", folder, name);
    const bool ok = file_write(path, text, strlen(text), error);
    free(path);
    return ok;
}

/* The marker is instantiated from the host side. Taking a kernel's address in device code would
 * switch on the calling convention and change its register count. */
static bool write_inputs(const char *scratch, const struct compile_job *job, struct error *error)
{
    char *text = backend_source_text(job);
    if (job->kernel && strchr(job->kernel, '<'))
        text_append(&text,
                    "template <class Type, Type kernel> __global__ void " BACKEND_MARKER "() {}\n"
                    "void *launchmap_wanted[] = {(void *)&%s,\n"
                    "    (void *)&" BACKEND_MARKER "<decltype(&%s), &%s>};\n",
                    job->kernel, job->kernel, job->kernel);
    bool ok = write_text(scratch, "launchmap.cu", text, error);
    for (const struct embedded_file *file = embedded_files; ok && file->path; file++)
        if (text_ends_with(file->path, ".cuh"))
            ok = write_text(scratch, file_name(file->path), file->text, error);
    free(text);
    return ok;
}

/* nvcc pastes its arguments into shell commands and splits them at commas. So folders reach it
 * as links with plain names, and nothing that a user wrote is run. */
static bool add_options(const char *scratch, const struct compile_job *job, struct text_list *argv,
                        struct error *error)
{
    struct text_list options = {0};
    backend_add_options(job, &options);
    bool ok = true;
    for (size_t i = 0; ok && i < options.count; i++) {
        const char *option = options.items[i];
        if (text_starts_with(option, "-I")) {
            char *folder = realpath(option + 2, NULL);
            char *link = text_format("%s/include%zu", scratch, i);
            if (folder && symlink(folder, link) == 0)
                text_list_add(argv, text_format("-I%s", link));
            free(link);
            free(folder);
        } else if (strpbrk(option, "`$;&|<>()\\\"'\n")) {
            ok =
                error_set(error, ERROR_INPUT, "the nvcc flag '%s' holds a shell character", option);
        } else {
            text_list_add(argv, text_copy(option));
        }
    }
    text_list_free(&options);
    return ok;
}

static bool read_output(const char *scratch, const char *suffix, struct bytes *bytes,
                        struct error *error)
{
    char *path = text_format("%s/launchmap.%s", scratch, suffix);
    const bool ok = file_read(path, MAX_OUTPUT_BYTES, bytes, error);
    free(path);
    return ok || error_set(error, ERROR_MACHINE, "nvcc left no %s: %s", suffix, error->message);
}

/* A failure of the machine must not end up in a row as the kernel's fault. */
static bool machine_failed(const struct process_result *result)
{
    static const char *const signs[] = {"No space left", "host compiler",
                                        "unsupported GNU version"};
    for (size_t i = 0; i < ARRAY_COUNT(signs); i++)
        if (strstr(result->err.data, signs[i]))
            return true;
    /* A signal; 255 is how ptxas refuses a kernel. */
    return result->status > 128 && result->status != 255;
}

bool nvcc_compile(const struct compiler *compiler, const struct compile_job *job,
                  struct backend_output *output, struct error *error)
{
    char *scratch = file_make_scratch(error);
    if (!scratch)
        return false;
    struct process_result result = {0};
    struct bytes ptx = {0};
    struct text_list argv = {0};
    text_list_add(&argv, text_copy(compiler->path));
    text_list_split(&argv, "-cubin -Xptxas=-v -Wno-deprecated-gpu-targets --keep", " ");
    text_list_add(&argv, text_format("-arch=sm_%d", compiler->cc));
    text_list_add(&argv, text_format("--keep-dir=%s", scratch));
    text_list_add(&argv, text_format("--output-file=%s/launchmap.cubin", scratch));
    text_list_add(&argv, text_format("%s/launchmap.cu", scratch));
    bool ok = write_inputs(scratch, job, error) && add_options(scratch, job, &argv, error) &&
              process_run(argv.items, NULL, &result, error);
    if (ok) {
        output->log = text_format("%s%s", result.err.data, result.out.data);
        if (result.status == 0)
            ok = read_output(scratch, "cubin", &output->cubin, error) &&
                 read_output(scratch, "ptx", &ptx, error);
        else if (machine_failed(&result))
            ok = error_set(error, ERROR_MACHINE, "nvcc cannot run here (status %d): %s",
                           result.status, output->log);
        output->ptx = ptx.data;
    }
    process_result_free(&result);
    text_list_free(&argv);
    file_remove_tree(scratch);
    free(scratch);
    return ok;
}
