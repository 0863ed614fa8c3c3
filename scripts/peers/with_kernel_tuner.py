"""Kernel Tuner through its cuda-python back end, with its default brute-force search."""

import time
from dataclasses import replace

import numpy as np
from kernel_tuner import tune_kernel
from kernel_tuner.observers.register import RegisterObserver

from peers.child import serve
from peers.harness import Figures, PartError
from peers.workload import KERNELS, Workload, make_input, read_source


def capped_source(work: Workload) -> str:
    """This back end gives PTX to the driver, which loses -maxrregcount but obeys an attribute."""
    before, found, after = read_source(work).partition("__global__ void ")
    if not found:
        raise PartError(f"{work.source} has no '__global__ void ' to put the register cap after")
    return f"{before}{found}__maxnreg__(register_cap) {after}"


def tune(work: Workload, options: Figures) -> Figures:
    null = np.uint64(0)
    x = make_input(work.elements)
    timed = [np.zeros_like(x), x, np.int32(work.elements), np.int32(work.rounds), null]
    source = capped_source(work)
    start = time.perf_counter()
    results, _ = tune_kernel(
        "hog",
        source,
        max(work.elements, 1),
        timed if work.elements else [null, null],
        {"register_cap": work.caps, "block_size_x": work.blocks},
        lang="NVCUDA",
        compiler_options=[f"-DLIVE={work.live}", f"-I{KERNELS}"],
        observers=[RegisterObserver()],
        quiet=True,
        **options,
    )
    wall_s = time.perf_counter() - start
    points = [
        {
            "cap": int(result["register_cap"]),
            "block": int(result["block_size_x"]),
            "regs": result.get("num_regs"),
            "time_us": None if "__error__" in result else 1e3 * float(result["time"]),
        }
        for result in results
    ]
    compile_s = sum(result["compile_time"] for result in results) / 1e3
    return {"wall_s": wall_s, "compile_s": compile_s, "points": points}


def measure(work: Workload, _request: Figures) -> Figures:
    if work.elements:
        return tune(work, {})
    # A whole cap of verdicts takes minutes. With fewer blocks, the driver's one compile for each
    # cap would weigh too much, so it happens before the clock starts.
    tune(replace(work, blocks=[1]), {"iterations": 1})
    return tune(work, {"iterations": 1})


if __name__ == "__main__":
    serve("kernel-tuner", measure)
