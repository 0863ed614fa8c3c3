/* A sweep file as written: its settings are still text. space.h gives them meaning for a card. */
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"

enum key {
    KEY_DESCRIPTION,
    KEY_SOURCE,
    KEY_L2,
    KEY_COMPILER,
    KEY_INCLUDE,
    KEY_KERNEL,
    KEY_MEASURE,
    KEY_API,
    KEY_TIMEOUT,
    KEY_COMPARE,
    KEY_TOLERANCE,
    KEY_REQUIRES,
    KEY_SKIP,
    KEY_MAXRREGCOUNT,
    KEY_LAUNCH_BOUNDS,
    KEY_FLAGS,
    KEY_BLOCK,
    KEY_GRID,
    KEY_SMEM,
    KEY_SMEM_OPTIN,
    KEY_CARVEOUT,
    KEY_COOPERATIVE,
    KEY_CLUSTER,
    KEY_LAUNCHES,
    KEY_COUNT,
};

enum group {
    GROUP_KEYS, /* those of enum key */
    GROUP_SIZES,
    GROUP_DEFINES,
    GROUP_ARGUMENTS,
    GROUP_COUNT,
};

struct setting {
    const char *name, *text; /* text is NULL for a key that is absent and has no default */
    int line;                /* 0 for a default */
};

struct settings {
    struct setting *items;
    size_t count;
};

/* What holds in one [case], with all that it inherits. A file with no case has one, unnamed. */
struct sweep_case {
    const char *name;
    struct settings groups[GROUP_COUNT]; /* GROUP_KEYS is indexed by enum key */
};

struct sweep {
    char *name; /* the file's stem */
    char *path; /* for messages, and to find the source by */
    bool embedded;
    struct sweep_case *cases; /* at least one */
    size_t case_count;
    struct hash_text hash;  /* of the settings in force; comments and layout play no part */
    struct text_list texts; /* owns every string above but name and path */
};

/* Fills a zeroed sweep from a built-in name or a file. With `quick`, a key written as
 * `quick.KEY` replaces KEY. */
bool sweep_load(const char *name_or_path, bool quick, struct sweep *sweep, struct error *error);

/* The same from text in memory. */
bool sweep_parse(const char *path, const char *text, bool quick, struct sweep *sweep,
                 struct error *error);

void sweep_free(struct sweep *sweep);

void sweep_list_built_in(struct text_list *names);

/* A key's setting; for the keys that a case cannot change, ask the first case. */
static inline const struct setting *sweep_key(const struct sweep_case *sweep_case, enum key key)
{
    return &sweep_case->groups[GROUP_KEYS].items[key];
}

/* Puts "file:line: name: " in front of the error's message. Returns false. */
bool sweep_blame(const struct sweep *sweep, const struct setting *setting, struct error *error);
