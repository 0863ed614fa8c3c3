#include "run/rig.h"

#include "base/clock.h"

bool rig_open(const struct device *device, struct board *board, struct rig *rig,
              struct error *error)
{
    rig->board = board;
    placement_pin(device, &rig->placement);
    if (!gpu_open(device, &rig->gpu, error))
        return false;
    monitor_open(device, &rig->monitor);
    return true;
}

bool rig_equip(struct rig *rig, const struct compiled *support, struct error *error)
{
    if (support->failure)
        return error_set(error, ERROR_MACHINE, "launchmap's own kernels do not compile: %s",
                         support->failure);
    if (support_load(&rig->gpu, support->cubin.data, &rig->support))
        timer_open(&rig->support, &rig->timer);
    return gpu_sync(&rig->gpu, error);
}

bool rig_enter_case(struct rig *rig, const struct build *build, struct error *error)
{
    const struct space_case *space_case = build->variant.space_case;
    if (rig->buffers.space_case == space_case)
        return true;
    rig->job = build->job;
    buffers_free(&rig->buffers);
    return buffers_create(&rig->support, &build->job->space, space_case, &rig->buffers, error);
}

bool rig_load(struct rig *rig, const struct build *build, enum api api, struct loaded *loaded,
              struct error *error)
{
    if (loaded->kernel.gpu && loaded->api == api)
        return true;
    loaded_free(loaded);
    loaded->api = api;
    const struct runtime *runtime = api == API_DRIVER ? NULL : &build->job->plan->runtimes[api];
    return kernel_load(&rig->gpu, runtime, build->compiled.cubin.data, build->kernel->symbol,
                       &loaded->kernel) ||
           gpu_sync(&rig->gpu, error);
}

void loaded_free(struct loaded *loaded)
{
    kernel_unload(&loaded->kernel);
    loaded->warm = false;
}

void rig_arm(struct rig *rig, int launches)
{
    rig->board->limit_s = rig->buffers.space_case->timeout_s * launches;
    rig->board->deadline_s = clock_seconds() + rig->board->limit_s;
}

bool rig_wait(struct rig *rig, struct error *error)
{
    const bool ok = gpu_sync(&rig->gpu, error);
    rig->board->deadline_s = 0;
    if (gpu_kernel_faulted(&rig->gpu))
        board_blame(rig->board, STATUS_FAULT,
                    driver_describe(&rig->gpu.driver, rig->gpu.failure).text);
    return ok;
}
