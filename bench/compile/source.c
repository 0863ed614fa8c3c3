#include "compile/source.h"

#include "base/array.h"
#include "base/embedded.h"
#include "base/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_SOURCE_BYTES = 16 << 20
};

struct scan {
    struct source *source;
    struct hash hash;
};

char *source_code_only(const char *text)
{
    char *code = text_copy(text);
    for (char *at = code; *at;) {
        size_t length = 1;
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            const char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
            length = close ? (size_t)(close + 2 - at) : strcspn(at, at[1] == '/' ? "\n" : "");
            for (size_t i = 0; i < length; i++)
                at[i] = at[i] == '\n' ? '\n' : ' ';
        } else if (*at == '"') {
            while (at[length] && at[length] != '\n' && at[length++] != '"')
                length += at[length - 1] == '\\' && at[length];
        }
        at += length;
    }
    return code;
}

static bool is_name_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

const char *source_find_word(const char *code, const char *word)
{
    for (const char *at = strstr(code, word); at; at = strstr(at + 1, word))
        if ((at == code || !is_name_letter(at[-1])) && !is_name_letter(at[strlen(word)]))
            return at;
    return NULL;
}

static bool nvrtc_knows(const char *header)
{
    static const char *const prefixes[] = {"cooperative_groups", "cuda/", "cuda_fp",
                                           "cuda_bf16",          "mma.h", "cuda_pipeline"};
    for (size_t i = 0; i < ARRAY_COUNT(prefixes); i++)
        if (text_starts_with(header, prefixes[i]))
            return true;
    return false;
}

/* Where the compiler would find a header outside the toolkit and the system, or NULL. */
static char *find_local(const struct source *source, const char *includer, const char *header)
{
    struct text_list folders = {0};
    text_list_add(&folders, file_parent(includer));
    text_list_add(&folders, file_parent(source->path));
    for (size_t i = 0; i < source->include_folders.count; i++)
        text_list_add(&folders, text_copy(source->include_folders.items[i]));
    char *found = NULL;
    for (size_t i = 0; i < folders.count && !found; i++) {
        char *path = text_format("%s/%s", header[0] == '/' ? "" : folders.items[i], header);
        found = realpath(path, NULL);
        free(path);
    }
    text_list_free(&folders);
    return found;
}

/* Changes whenever the file does. Free it. */
static char *stamp(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return text_format("%jd %jd.%ld", (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec);
}

bool source_check_headers(const struct source *source, struct error *error)
{
    bool same = true;
    for (size_t i = 0; same && i < source->headers.count; i++) {
        char *now = stamp(source->headers.items[i]);
        same = text_equal(now, source->header_stamps.items[i]) ||
               error_set(error, ERROR_INPUT, "%s was changed during the run",
                         source->headers.items[i]);
        free(now);
    }
    return same;
}

static void scan_text(struct scan *scan, const char *path, const char *text);

static void scan_header(struct scan *scan, const char *includer, const char *header)
{
    char *path = scan->source->embedded ? NULL : find_local(scan->source, includer, header);
    if (!path) {
        char *inside = text_format("kernels/%s", header);
        const char *text = embedded_find(inside);
        if (text)
            hash_add_text(&scan->hash, text);
        else if (!nvrtc_knows(header))
            scan->source->needs_nvcc = true;
        scan->source->has_foreign_headers |= !text;
        free(inside);
    } else if (text_list_has(&scan->source->headers, path)) {
        free(path);
    } else {
        text_list_add(&scan->source->headers, path);
        text_list_add(&scan->source->header_stamps, stamp(path));
        struct bytes text;
        struct error error;
        if (file_read(path, MAX_SOURCE_BYTES, &text, &error))
            scan_text(scan, path, text.data);
        else
            scan->source->hash_is_partial = true;
        free(text.data);
    }
}

/* Follows every #include, whatever #if stands around it: hashing too much is harmless. */
static void scan_text(struct scan *scan, const char *path, const char *text)
{
    hash_add_text(&scan->hash, text);
    char *code = source_code_only(text);
    if (strstr(code, "<<<") || source_find_word(code, "main"))
        scan->source->needs_nvcc = true;
    for (char *rest = code; rest;) {
        char *line = text_trim(strsep(&rest, "\n"));
        if (line[0] != '#' || !text_starts_with(text_trim(line + 1), "include"))
            continue;
        char *header = text_trim(text_trim(line + 1) + strlen("include"));
        if (header[0] == '"' || header[0] == '<') {
            header[1 + strcspn(header + 1, "\">")] = '\0';
            scan_header(scan, path, header + 1);
        } else {
            scan->source->hash_is_partial = true;
        }
    }
    free(code);
}

static void scan_source(struct source *source)
{
    struct scan scan = {.source = source};
    scan_text(&scan, source->path, source->text);
    source->hash = hash_finish(&scan.hash);
}

bool source_load(const char *path, const struct text_list *include_folders, struct source *source,
                 struct error *error)
{
    struct bytes text;
    if (!file_read_text(path, MAX_SOURCE_BYTES, &text, error))
        return false;
    source->path = text_copy(path);
    source->text = text.data;
    for (size_t i = 0; include_folders && i < include_folders->count; i++)
        text_list_add(&source->include_folders, text_copy(include_folders->items[i]));
    scan_source(source);
    return true;
}

bool source_load_embedded(const char *name, struct source *source, struct error *error)
{
    source->path = text_format("kernels/%s", name);
    source->embedded = true;
    const char *text = embedded_find(source->path);
    if (!text)
        return error_set(error, ERROR_INPUT, "there is no built-in kernel file '%s'", name);
    source->text = text_copy(text);
    scan_source(source);
    return true;
}

void source_free(struct source *source)
{
    free(source->path);
    free(source->text);
    text_list_free(&source->include_folders);
    text_list_free(&source->headers);
    text_list_free(&source->header_stamps);
    *source = (struct source){0};
}
