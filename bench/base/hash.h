/* 128-bit FNV-1a: tells contents apart for the cache and provenance. It is no defence against
 * somebody who wants a collision. */
#pragma once

#include <stddef.h>

struct hash {
    __extension__ unsigned __int128 state; /* starts zeroed */
};

struct hash_text {
    char text[33];
};

void hash_add(struct hash *hash, const void *data, size_t size);

/* Includes the end of the string, so that "ab", "c" differs from "a", "bc". NULL is "". */
void hash_add_text(struct hash *hash, const char *text);

struct hash_text hash_finish(const struct hash *hash);
