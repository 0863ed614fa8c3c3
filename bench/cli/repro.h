/* The parts of the repro command: the table of programs, and building one. */
#pragma once

#include "base/file.h"
#include "model/verdict.h"

/* Which CUDA runtimes give a program's code. */
enum repro_runtime {
    REPRO_ANY_RUNTIME,
    REPRO_BEFORE_13,
    REPRO_FROM_13,
};

struct repro {
    enum launch_code code;
    enum cause cause;
    const char *name;    /* for --cause, and in file names */
    const char *aliases; /* each between spaces */
    const char *file;    /* in kernels/repro */
    bool on_request;     /* written only when --cause names it */
};

struct repro_target {
    struct arch arch;
    int driver_version; /* as 12060, if this machine can run the program; else 0 */
};

/* repro_catalog.c */
size_t repro_count(void);
const struct repro *repro_at(size_t index);
/* By name or alias, with - or _, in any letter case. */
bool repro_is_named(const struct repro *repro, const char *cause);
enum repro_runtime repro_runtime(const struct repro *repro);
/* Fails, saying why, where no program can give this error on the architecture. */
bool repro_check_arch(const struct repro *repro, const struct arch *arch, struct error *error);
/* "701-registers". Free it. */
char *repro_stem(const struct repro *repro);
/* The standalone program. Free it. */
char *repro_source(const struct repro *repro, int cc);

/* repro_build.c. Sets *nvcc, to be freed, to `given` or else the best nvcc at hand that can build
 * this program for the target. If none can, it stays NULL and `why` says which toolkit would.
 * False only when `given` is no working nvcc. */
bool repro_find_nvcc(const struct repro *repro, const struct repro_target *target,
                     const char *given, char **nvcc, struct error *why);
bool repro_build(const char *nvcc, const struct repro *repro, int cc, const char *program_path,
                 struct error *error);
