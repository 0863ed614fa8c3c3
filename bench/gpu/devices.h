/* The GPUs of this machine. */
#pragma once

#include "base/error.h"
#include "model/card.h"

enum {
    MAX_DEVICES = 64
};

struct device {
    int ordinal;      /* its number, after CUDA_VISIBLE_DEVICES */
    char slice[80];   /* if not empty, it is device 0 of a process that sees this MIG slice alone */
    struct card card; /* with the limits that the device itself reports */
    int l2_bytes;
    char uuid[48]; /* as nvidia-smi prints it; each MIG slice has its own */
    char pci_bus_id[32];
};

struct devices {
    bool has_driver;    /* false only where there is no sign of an NVIDIA driver at all */
    int driver_version; /* the newest CUDA that it supports, as 12060 */
    size_t count;
    struct device items[MAX_DEVICES];
};

/* Makes the device reachable from this process. It comes before any thread or driver call. */
void devices_select(const struct device *device);

/* Asks the driver from a child process, so that the caller stays free to fork. No driver at all
 * is a success with no devices. One that is broken, too old or sees no GPU is ERROR_MACHINE. */
bool devices_probe(struct devices *devices, struct error *error);
