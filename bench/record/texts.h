/* Keeps each distinct text of a table once, so that a row costs no allocation. */
#pragma once

#include <stddef.h>

struct table_texts;

/* A lasting copy of `size` bytes, aligned for any type, with a NUL after it. Equal bytes give the
 * same address. *texts may start as NULL. */
const void *texts_keep(struct table_texts **texts, const void *data, size_t size);

void texts_free(struct table_texts *texts);
