"""What the peers' processes share. Each has its own, so that a crash costs only its figures."""

import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cuda.bindings import driver, nvrtc

from peers.harness import Figures, PartError, read_json, write_json
from peers.workload import Workload


def checked(answer: tuple[Any, ...]) -> Any:
    """The value that a cuda-python call returned beside its status, if any."""
    if int(answer[0]):
        raise PartError(f"CUDA returned {answer[0]!r}")
    return answer[-1]


def serve(package: str, measure: Callable[[Workload, Figures], Figures]) -> None:
    """Answers the request in the file argv[1] into the file argv[2].

    The context is made before any clock starts: a fixed cost would weigh more on a subset.
    """
    request = read_json(Path(sys.argv[1]))
    checked(driver.cuInit(0))
    device = checked(driver.cuDeviceGet(0))
    checked(driver.cuCtxSetCurrent(checked(driver.cuDevicePrimaryCtxRetain(device))))
    about = {
        "card": checked(driver.cuDeviceGetName(256, device)).partition(b"\0")[0].decode(),
        "versions": {name: version(name) for name in (package, "cuda-bindings", "numpy")},
        "compiler": "NVRTC {}.{}".format(*nvrtc.nvrtcVersion()[1:]),
    }
    write_json(Path(sys.argv[2]), about | measure(Workload(**request["workload"]), request))
