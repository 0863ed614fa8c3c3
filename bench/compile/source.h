/* A CUDA source file, with what the cache and the choice of compiler need to know of it. */
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"

struct source {
    char *path; /* on disk, or inside the binary when `embedded` */
    bool embedded;
    char *text;
    struct text_list include_folders;
    struct text_list headers, header_stamps; /* its local headers, and their states when read */
    struct hash_text hash;    /* of the text and of every local header that it includes */
    bool hash_is_partial;     /* a macro names one of its headers, so it cannot be cached */
    bool has_foreign_headers; /* the toolkit's or the system's */
    bool needs_nvcc;          /* it has host code or a header that NVRTC cannot compile */
};

/* Fills a zeroed source from a file on disk. `include_folders` may be NULL. */
bool source_load(const char *path, const struct text_list *include_folders, struct source *source,
                 struct error *error);

/* The same from kernels/NAME inside the binary. */
bool source_load_embedded(const char *name, struct source *source, struct error *error);

/* A compiler reads headers afresh, so what it made matches the hash only if this still holds. */
bool source_check_headers(const struct source *source, struct error *error);

void source_free(struct source *source);

/* A copy of `text` with spaces in place of its comments. Free it. */
char *source_code_only(const char *text) __attribute__((returns_nonnull));

/* The first place where `word` stands as a whole name, or NULL. */
const char *source_find_word(const char *code, const char *word);
