/* What the numbers that a launch can return are called, today and before CUDA 10.1. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct code_entry {
    int number;               /* in the driver, and in runtimes from 10.1 on */
    int old_number;           /* in runtimes before 10.1, or UNKNOWN */
    const char *runtime_name; /* "cudaErrorInvalidValue" */
    const char *driver_name;  /* or NULL where the driver has no such code */
    const char *message;      /* from cudaGetErrorString */
    bool sticky;              /* every later call in the process fails too */
    const char *meaning;
};

size_t code_count(void);
const struct code_entry *code_at(size_t index);

/* By today's number, or NULL. Every enum launch_code is there. */
const struct code_entry *code_find(int number);

/* By today's number, else an old one, either name, or text that holds the message. Or NULL. */
const struct code_entry *code_look_up(const char *text);
