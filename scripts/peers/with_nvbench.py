"""nvbench at its defaults: for each point a cold measurement, which flushes L2, then a batch."""

import random
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from cuda import bench
from cuda.bench.results import BenchmarkResult
from cuda.bindings import driver, nvrtc

from peers.child import checked, serve
from peers.harness import Figures, PartError
from peers.workload import KERNELS, Workload, make_input, read_printf_source, read_source

REFUSED = "too many registers"
LATE = "out of time"


def load_kernel(source: str, name: str, flags: list[str]) -> Any:
    attribute = driver.CUdevice_attribute
    major = attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
    minor = attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR
    cc = "".join(str(checked(driver.cuDeviceGetAttribute(a, 0))) for a in (major, minor))
    options = [flag.encode() for flag in (f"-arch=sm_{cc}", *flags)]
    program = checked(nvrtc.nvrtcCreateProgram(source.encode(), f"{name}.cu".encode(), 0, [], []))
    checked(nvrtc.nvrtcAddNameExpression(program, name.encode()))
    checked(nvrtc.nvrtcCompileProgram(program, len(options), options))
    cubin = bytearray(checked(nvrtc.nvrtcGetCUBINSize(program)))
    checked(nvrtc.nvrtcGetCUBIN(program, cubin))
    module = checked(driver.cuModuleLoadData(cubin))
    symbol = checked(nvrtc.nvrtcGetLoweredName(program, name.encode()))
    return checked(driver.cuModuleGetFunction(module, symbol))


class Hog:
    """nvbench compiles nothing itself. Each cap is compiled once, with launchmap's flags."""

    def __init__(self, work: Workload) -> None:
        self.work = work
        self.functions: dict[int, Any] = {}
        self.compile_s = 0.0
        x = make_input(work.elements)
        buffers = [checked(driver.cuMemAlloc(x.nbytes)) for _ in "yx"]
        checked(driver.cuMemcpyHtoD(buffers[1], x, x.nbytes))
        # Packed once, so that a launch costs Python little. Each value is read from its low bytes.
        self.values = np.array([*map(int, buffers), work.elements, work.rounds, 0], np.uint64)
        self.addresses = np.array([self.values.ctypes.data + 8 * i for i in range(5)], np.uint64)

    def compile(self, cap: int) -> Any:
        flags = [f"-maxrregcount={cap}", f"-DLIVE={self.work.live}", f"-I{KERNELS}"]
        return load_kernel(read_source(self.work), "hog", flags)

    def launch(self, cap: int, block: int, stream: int) -> Any:
        if cap not in self.functions:
            start = time.perf_counter()
            self.functions[cap] = self.compile(cap)
            self.compile_s += time.perf_counter() - start
        grid = -(-self.work.elements // block)
        return driver.cuLaunchKernel(
            self.functions[cap], grid, 1, 1, block, 1, 1, 0, stream, self.addresses.ctypes.data, 0
        )

    def registers(self, cap: int) -> int:
        attribute = driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_NUM_REGS
        return int(checked(driver.cuFuncGetAttribute(attribute, self.functions[cap])))


def time_point(state: Any, kernel: Hog) -> None:
    cap, block = state.get_int64("cap"), state.get_int64("block")
    # Loading the kernel and growing local memory must not wait behind nvbench's blocking kernel.
    trial = kernel.launch(cap, block, 0)
    if trial[0] == driver.CUresult.CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
        state.skip(REFUSED)
        return
    checked(trial)
    checked(driver.cuCtxSynchronize())

    def launcher(launch: Any) -> None:
        checked(kernel.launch(cap, block, launch.get_stream().addressof()))

    state.exec(launcher)


def read_point(state: Any, kernel: Hog) -> Figures:
    cap, block = int(state.point["cap"]), int(state.point["block"])
    if state.is_skipped and state.skip_reason != REFUSED:
        raise PartError(f"nvbench skipped cap {cap}, block {block}: {state.skip_reason}")
    median = state.summaries.get("nv/cold/time/gpu/median")
    if not state.is_skipped and median is None:
        raise PartError(f"nvbench gave no median for cap {cap}, block {block}")
    time_us = None if state.is_skipped else 1e6 * median.value
    return {"cap": cap, "block": block, "regs": kernel.registers(cap), "time_us": time_us}


def measure(work: Workload, request: Figures) -> Figures:
    load_kernel(read_printf_source(), "say", [])
    kernel = Hog(work)
    raw = Path(sys.argv[2]).with_suffix(".raw.json")

    def hog(state: Any) -> None:
        if time.perf_counter() - start > request["budget_s"]:
            state.skip(LATE)
        else:
            time_point(state, kernel)

    # The first axis moves fastest. With the blocks shuffled, a run cut short is still spread out.
    benchmark = bench.register(hog)
    benchmark.add_int64_axis("cap", work.caps)
    benchmark.add_int64_axis("block", random.Random(0).sample(work.blocks, len(work.blocks)))
    start = time.perf_counter()
    bench.run_all_benchmarks(["nvbench", "--devices", "0", "--json", str(raw)])
    wall_s = time.perf_counter() - start
    states = BenchmarkResult.from_json(raw)["hog"].states
    points = [read_point(state, kernel) for state in states if state.skip_reason != LATE]
    return {"wall_s": wall_s, "compile_s": kernel.compile_s, "points": points}


if __name__ == "__main__":
    serve("cuda-bench", measure)
