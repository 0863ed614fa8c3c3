"""What every tool is given, read from the sweep files that launchmap runs."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from peers.harness import ROOT, PartError, SweepFile

KERNELS = ROOT / "kernels"
TIMED_SWEEP = Path(__file__).with_name("timed.ini")
REGISTERS_SWEEP = ROOT / "sweeps" / "registers.ini"


@dataclass(frozen=True)
class Workload:
    source: str  # a file in kernels/
    live: int
    elements: int  # 0: null arguments and a grid of one block
    rounds: int
    caps: list[int]
    blocks: list[int]


def read_range(text: str) -> list[int]:
    # No tool but launchmap will try a block above the card's limit.
    match = re.fullmatch(r"(\d+)\.\.(\d+)(?: step (\d+))?", text.replace("max_block+1", "1024"))
    if not match:
        raise PartError(f"'{text}' is not a range that the peers can be given")
    return list(range(int(match[1]), int(match[2]) + 1, int(match[3] or 1)))


def read_workload(path: Path) -> Workload:
    sweep = SweepFile(path)
    return Workload(
        source=sweep["sweep"]["source"],
        live=int(sweep["define"]["LIVE"]),
        elements=int(sweep["arguments"].get("n", "0").removeprefix("int ")),
        rounds=int(sweep["arguments"].get("rounds", "0").removeprefix("int ")),
        caps=read_range(sweep["compile"]["maxrregcount"]),
        blocks=read_range(sweep["launch"]["block"]),
    )


def spread(values: list[int], count: int) -> list[int]:
    """The middle value of each of `count` equal stretches."""
    count = min(count, len(values))
    return [values[(2 * i + 1) * len(values) // (2 * count)] for i in range(count)]


def read_source(work: Workload) -> str:
    return (KERNELS / work.source).read_text(encoding="utf-8")


def read_printf_source() -> str:
    return Path(__file__).with_name("printf.cu").read_text(encoding="utf-8")


def make_input(count: int) -> NDArray[np.float32]:
    """`uniform` of kernels/support.cu. launchmap seeds it with the argument's place: 1 for x."""
    mixed = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
    for _ in range(2):
        mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return ((mixed >> np.uint64(40)) / 2**24).astype(np.float32)
