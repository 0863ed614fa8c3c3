/* Stands in for libudev in the static build. libhwloc.a refers to it only to name disks, and goes
 * without when udev_new gives NULL. Container images may lack the real one, which has no .a. */
#include <stddef.h>

void *udev_new(void);

void *udev_new(void)
{
    return NULL;
}

/* The linker wants these too. Nothing calls them without a handle. */
#pragma weak udev_unref = udev_new
#pragma weak udev_device_new_from_subsystem_sysname = udev_new
#pragma weak udev_device_get_property_value = udev_new
#pragma weak udev_device_unref = udev_new
