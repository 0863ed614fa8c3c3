#include "base/array.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *array_require(void *allocated)
{
    if (!allocated) {
        fputs("launchmap: out of memory\n", stderr);
        _Exit(ERROR_MACHINE);
    }
    return allocated;
}

void *array_new(size_t count, size_t item_bytes)
{
    return array_require(calloc(count ? count : 1, item_bytes));
}

void *array_grow(void *items, size_t count, size_t item_bytes)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if ((count & (count - 1)) == 0)
        items = array_require(reallocarray(items, count ? 2 * count : 1, item_bytes));
    memset((char *)items + count * item_bytes, 0, item_bytes);
    return items;
}
