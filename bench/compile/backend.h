/* Inside compile/: the two compilers, and the step from their output to a struct compiled. */
#pragma once

#include "compile/compiler.h"

struct backend_output {
    char *log;
    char *ptx;
    struct bytes cubin; /* empty if the source did not compile */
    char *symbol;       /* the mangled name of the job's kernel, if the compiler told it */
};

/* These fill `compiler` from the file at `path`, and set *targets if it compiles for its cc. */
bool nvrtc_open(const char *path, struct compiler *compiler, bool *targets, struct error *error);
bool nvcc_open(const char *path, struct compiler *compiler, bool *targets, struct error *error);

bool nvrtc_compile(const struct compiler *compiler, const struct compile_job *job,
                   struct backend_output *output, struct error *error);
bool nvcc_compile(const struct compiler *compiler, const struct compile_job *job,
                  struct backend_output *output, struct error *error);

/* The source with the job's -D flags as #defines in front. As flags, names such as T or N would
 * also reach the headers that each compiler includes by itself, and break them. Free the result. */
char *backend_source_text(const struct compile_job *job) __attribute__((returns_nonnull));

/* Adds the job's other flags, and -I for the source's own folder and its include folders. */
void backend_add_options(const struct compile_job *job, struct text_list *options);

/* nvcc cannot be asked for a template's mangled name. An empty kernel of this name, with the
 * wanted kernel as its template argument, spells it out. */
#define BACKEND_MARKER "launchmap_marker"

/* Takes the cubin out of `output`, and fills the rest of `compiled` from its log and PTX. */
bool backend_digest(const struct compile_job *job, struct backend_output *output,
                    struct compiled *compiled, struct error *error);
