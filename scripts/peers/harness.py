"""Runs a program against the clock and reads launchmap's tables. Standard library only."""

import argparse
import configparser
import csv
import json
import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Figures = dict[str, Any]


class PartError(Exception):
    """Why one part of a benchmark has no figures."""


@dataclass
class Cost:
    wall_s: float = 0
    peak_mib: float = 0  # resident memory of the process and its descendants, read every 50 ms
    first_figure_s: float | None = None


def parse_flags(parser: argparse.ArgumentParser, default_out: str) -> argparse.Namespace:
    """Adds --out and makes that folder; checks that the `launchmap` argument is a program."""
    parser.add_argument(
        "--out",
        type=Path,
        default=Path(default_out),
        metavar="DIR",
        help="folder for the figures, as JSON, and all else that is kept (default: %(default)s)",
    )
    flags = parser.parse_intermixed_args()
    flags.launchmap = flags.launchmap.absolute()
    if not shutil.which(flags.launchmap):
        parser.error(f"{flags.launchmap} is not a program; give one such as build/launchmap")
    try:
        flags.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make {flags.out}: {error.strerror}; give another --out")
    return flags


def resident_mib(root: int) -> float:
    """Pages that several processes share count once for each, so this errs high."""
    children: dict[int, list[int]] = {}
    pages: dict[int, int] = {}
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        try:
            fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
        except OSError:  # it ended after the listing
            continue
        children.setdefault(int(fields[1]), []).append(pid)
        pages[pid] = int(fields[21])
    family = [root]
    for pid in family:
        family.extend(children.pop(pid, []))
    return sum(pages.get(pid, 0) for pid in family) * os.sysconf("SC_PAGE_SIZE") / 2**20


def private_caches(folder: Path) -> dict[str, str]:
    """An environment with launchmap's, NVRTC's and the driver's caches all in `folder`."""
    (folder / "cuda").mkdir(parents=True, exist_ok=True)
    return os.environ | {
        "XDG_CACHE_HOME": str(folder),
        "CUDA_CACHE_PATH": str(folder / "cuda"),
        "CUDA_CACHE_DISABLE": "0",
        "CUDA_DEVICE_ORDER": "PCI_BUS_ID",
    }


def run(
    command: Sequence[str | Path], cache: Path, log: Path, limit_s: float, svgs: Path | None = None
) -> Cost:
    """The output goes to `log`. The first SVG file under `svgs` is the first figure."""
    cost = Cost()
    ended = threading.Event()
    environment = private_caches(cache)

    def watch() -> None:
        while not ended.wait(0.05):
            cost.peak_mib = max(cost.peak_mib, resident_mib(process.pid))
            if svgs and cost.first_figure_s is None and any(svgs.rglob("*.svg")):
                cost.first_figure_s = time.perf_counter() - start
            if time.perf_counter() - start > limit_s:
                process.kill()

    with log.open("w") as output:
        print("$", shlex.join(map(str, command)), file=output, flush=True)
        start = time.perf_counter()
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        status = process.wait()
        cost.wall_s = time.perf_counter() - start
        ended.set()
        watcher.join()
    if status:
        why = f"stopped after {limit_s:g} s" if cost.wall_s > limit_s else f"exit status {status}"
        last_line = log.read_text(errors="replace").strip().splitlines()[-1]
        raise PartError(f"{why}: {last_line} (see {log})")
    return cost


def attempt(name: str, part: Callable[[], Figures]) -> Figures:
    """The part's figures, or its reason for failing under "failed", so that the others go on."""
    print(f"{name} ...", file=sys.stderr, flush=True)
    try:
        return part()
    except Exception as error:  # noqa: BLE001
        reason = str(error) if isinstance(error, PartError) else repr(error)
        print(f"{name} failed: {reason}", file=sys.stderr, flush=True)
        return {"failed": reason}


def read_rows(table: Path) -> Iterator[dict[str, str]]:
    with table.open(newline="", encoding="utf-8") as file:
        yield from csv.DictReader(file)


def read_json(path: Path) -> Figures:
    figures: Figures = json.loads(path.read_text(encoding="utf-8"))
    return figures


def write_json(path: Path, figures: Figures) -> None:
    path.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")


def find_table(out: Path, sweep: str) -> Path:
    tables = list(out.glob(f"*/{sweep}.csv"))
    if len(tables) != 1:
        raise PartError(f"{out} holds {len(tables)} tables named {sweep}.csv, not one")
    return tables[0]


def describe_machine(table: Path) -> Figures:
    """The card and versions, from the provenance beside a table."""
    provenance = read_json(table.with_suffix(".json"))
    keys = ("launchmap", "source", "date", "compiler", "driver", "runtimes", "placement")
    return {"card": provenance["device"]["model"]} | {key: provenance.get(key) for key in keys}


class SweepFile(configparser.ConfigParser):
    def __init__(self, path: Path) -> None:
        super().__init__(interpolation=None)
        self.read_string(path.read_text(encoding="utf-8"))

    def optionxform(self, optionstr: str) -> str:
        """The names of defines keep their case."""
        return optionstr

    def save(self, path: Path) -> Path:
        with path.open("w", encoding="utf-8") as file:
            self.write(file)
        return path
