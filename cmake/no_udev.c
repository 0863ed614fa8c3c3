/* Stands in for libudev in the static build. libhwloc.a refers to it only to name disks, and goes
 * without when udev_new gives NULL. Container images may lack the real one, which has no .a. */
#include <stddef.h>

void *udev_new(void)
{
    return NULL;
}

#define NEVER_CALLED(name) void *name(void) __attribute__((alias("udev_new")))

NEVER_CALLED(udev_unref);
NEVER_CALLED(udev_device_new_from_subsystem_sysname);
NEVER_CALLED(udev_device_get_property_value);
NEVER_CALLED(udev_device_unref);
