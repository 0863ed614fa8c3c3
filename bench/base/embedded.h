/* The files from kernels/, sweeps/ and plots/ that the build puts inside the binary. */
#pragma once

struct embedded_file {
    const char *path; /* as in the source tree: "kernels/hog.cu" */
    const char *text;
};

/* Sorted by path, and ended by an entry whose path is NULL. */
extern const struct embedded_file embedded_files[];

/* The text of that file, or NULL. */
const char *embedded_find(const char *path);
