#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

__extension__ typedef unsigned __int128 wide;

static const wide offset_basis = (wide)0x6c62272e07bb0142U << 64 | 0x62b821756295c58dU;
static const wide prime = (wide)1 << 88 | 0x13bU;

void hash_add(struct hash *hash, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    wide state = hash->state ^ offset_basis;
    for (size_t i = 0; i < size; i++)
        state = (state ^ bytes[i]) * prime;
    hash->state = state ^ offset_basis;
}

void hash_add_text(struct hash *hash, const char *text)
{
    hash_add(hash, text ? text : "", text ? strlen(text) + 1 : 1);
}

struct hash_text hash_finish(const struct hash *hash)
{
    const wide state = hash->state ^ offset_basis;
    struct hash_text digest;
    snprintf(digest.text, sizeof digest.text, "%016" PRIx64 "%016" PRIx64, (uint64_t)(state >> 64),
             (uint64_t)state);
    return digest;
}
