/* An entry is a checksum of the rest, a JSON description, a NUL, and the cubin. */
#include "compile/cache.h"

#include "base/array.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHECKSUM_BYTES = sizeof(struct hash_text),
    MAX_ENTRY_BYTES = 1 << 30,
};

/* Symbol, the seven figures of struct kernel_usage, the parameter types, the attributes. */
#define KERNEL_LAYOUT "[siiiiiiis[iiiiibbb]]"

struct hash_text cache_key(const struct compiler *compiler, const struct compile_job *job)
{
    struct hash hash = {0};
    hash_add_text(&hash, LAUNCHMAP_VERSION KERNEL_LAYOUT);
    hash_add_text(&hash, compiler->build.text);
    hash_add(&hash, &compiler->cc, sizeof compiler->cc);
    hash_add_text(&hash, job->source->hash.text);
    hash_add_text(&hash, job->kernel);
    for (size_t i = 0; i < job->flags.count; i++)
        hash_add_text(&hash, job->flags.items[i]);
    return hash_finish(&hash);
}

static char *entry_path(const struct hash_text *key)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && *cache)
        return text_format("%s/launchmap/%s", cache, key->text);
    return home && *home ? text_format("%s/.cache/launchmap/%s", home, key->text) : NULL;
}

static struct hash_text checksum(const char *entry, size_t size)
{
    struct hash hash = {0};
    hash_add(&hash, entry + CHECKSUM_BYTES, size - CHECKSUM_BYTES);
    return hash_finish(&hash);
}

static bool unpack(const struct bytes *entry, struct compiled *compiled)
{
    const char *description = entry->data + CHECKSUM_BYTES;
    json_t *root = json_loads(description, 0, NULL);
    const char *code_hash = NULL;
    json_t *kernels = NULL;
    bool ok = json_unpack(root, "[so]", &code_hash, &kernels) == 0;
    for (size_t i = 0; ok && i < json_array_size(kernels); i++) {
        struct compiled_kernel *kernel = ARRAY_PUSH(compiled->kernels, compiled->kernel_count);
        struct kernel_usage *usage = &kernel->usage;
        struct kernel_attributes *attributes = &kernel->attributes;
        int needs_cluster = 0;
        int has_block_size = 0;
        int has_open_stack = 0;
        const char *symbol = "";
        const char *params = "";
        ok = json_unpack(json_array_get(kernels, i), KERNEL_LAYOUT, &symbol, &usage->regs,
                         &usage->static_smem_bytes, &usage->stack_bytes, &usage->spill_store_bytes,
                         &usage->spill_load_bytes, &usage->barriers, &usage->launch_bounds, &params,
                         &attributes->max_regs, &attributes->cluster[0], &attributes->cluster[1],
                         &attributes->cluster[2], &attributes->max_cluster, &needs_cluster,
                         &has_block_size, &has_open_stack) == 0;
        attributes->needs_cluster = needs_cluster;
        attributes->has_block_size = has_block_size;
        attributes->has_open_stack = has_open_stack;
        kernel->symbol = text_copy(symbol);
        text_list_split(&kernel->params, params, " ");
    }
    if (ok) {
        snprintf(compiled->code_hash.text, sizeof compiled->code_hash.text, "%s", code_hash);
        const size_t start = CHECKSUM_BYTES + strlen(description) + 1;
        compiled->cubin.size = entry->size - start;
        compiled->cubin.data = array_new(compiled->cubin.size + 1, 1);
        memcpy(compiled->cubin.data, entry->data + start, compiled->cubin.size);
    }
    json_decref(root);
    return ok;
}

bool cache_load(const struct hash_text *key, struct compiled *compiled)
{
    char *path = entry_path(key);
    struct bytes entry = {0};
    struct error ignored;
    const bool hit =
        path && file_read(path, MAX_ENTRY_BYTES, &entry, &ignored) && entry.size > CHECKSUM_BYTES &&
        memcmp(entry.data, checksum(entry.data, entry.size).text, CHECKSUM_BYTES) == 0 &&
        unpack(&entry, compiled);
    if (!hit)
        compiled_free(compiled);
    free(entry.data);
    free(path);
    return hit;
}

static char *describe(const struct compiled *compiled)
{
    json_t *kernels = json_array();
    for (size_t i = 0; i < compiled->kernel_count; i++) {
        const struct compiled_kernel *kernel = &compiled->kernels[i];
        const struct kernel_usage *usage = &kernel->usage;
        const struct kernel_attributes *attributes = &kernel->attributes;
        char *params = text_list_join(&kernel->params, " ");
        json_array_append_new(
            kernels,
            json_pack(KERNEL_LAYOUT, kernel->symbol, usage->regs, usage->static_smem_bytes,
                      usage->stack_bytes, usage->spill_store_bytes, usage->spill_load_bytes,
                      usage->barriers, usage->launch_bounds, params, attributes->max_regs,
                      attributes->cluster[0], attributes->cluster[1], attributes->cluster[2],
                      attributes->max_cluster, attributes->needs_cluster,
                      attributes->has_block_size, attributes->has_open_stack));
        free(params);
    }
    json_t *root = json_pack("[so]", compiled->code_hash.text, kernels);
    char *description = array_require(json_dumps(root, JSON_COMPACT));
    json_decref(root);
    return description;
}

void cache_store(const struct hash_text *key, const struct compiled *compiled)
{
    char *path = entry_path(key);
    if (!path)
        return;
    char *folder = file_parent(path);
    char *description = describe(compiled);
    const size_t start = CHECKSUM_BYTES + strlen(description) + 1;
    const size_t size = start + compiled->cubin.size;
    char *entry = array_new(size, 1);
    memcpy(entry + CHECKSUM_BYTES, description, start - CHECKSUM_BYTES);
    memcpy(entry + start, compiled->cubin.data, compiled->cubin.size);
    memcpy(entry, checksum(entry, size).text, CHECKSUM_BYTES);
    struct error ignored;
    if (file_make_folder(folder, &ignored))
        file_write(path, entry, size, &ignored);
    free(entry);
    free(description);
    free(folder);
    free(path);
}

bool cache_has(const struct hash_text *key)
{
    char *path = entry_path(key);
    const bool found = path && file_exists(path);
    free(path);
    return found;
}
