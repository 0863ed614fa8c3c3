"""Measure launchmap, Kernel Tuner and nvbench on one card, kernel, input and set of points."""

import argparse
import sys
import tempfile
import textwrap
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from peers import harness, score
from peers.harness import Figures, PartError, attempt
from peers.report import AGREEMENTS, METHOD, report_lines
from peers.workload import (
    REGISTERS_SWEEP,
    TIMED_SWEEP,
    Workload,
    read_printf_source,
    read_source,
    read_workload,
    spread,
)


class Comparison:
    def __init__(self, flags: argparse.Namespace, scratch: Path) -> None:
        self.flags = flags
        self.scratch = scratch
        self.results: Figures = {"method": METHOD, "timed": {}, "verdicts": {}}
        self.outcomes: dict[str, score.Outcomes] = {}

    def run(self, name: str, command: list[str | Path]) -> float:
        cache = self.scratch / f"{name}-cache"
        limit_s = self.flags.limit + (self.flags.nvbench_s if name.endswith("nvbench") else 0)
        return harness.run(command, cache, self.flags.out / f"{name}.log", limit_s).wall_s

    def sweep(self, name: str, sweep: str | Path, *flags: str) -> tuple[score.Outcomes, float]:
        out = self.scratch / name
        wall_s = self.run(name, [self.flags.launchmap, "run", sweep, "--out", out, *flags])
        table = harness.find_table(out, Path(sweep).stem)
        self.results.setdefault("machine", harness.describe_machine(table))
        return score.read_outcomes(table), wall_s

    def launchmap(self, group: str, sweep: str | Path) -> Figures:
        self.outcomes[group], wall_s = self.sweep(f"{group}-launchmap", sweep)
        return score.score_launchmap(self.outcomes[group], wall_s, group == "timed")

    def peer(self, group: str, tool: str, work: Workload) -> Figures:
        name = f"{group}-{tool}"
        request, path = self.scratch / f"{name}.json", self.flags.out / f"{name}.json"
        harness.write_json(request, {"workload": asdict(work), "budget_s": self.flags.nvbench_s})
        self.run(name, [sys.executable, "-u", "-m", f"peers.with_{tool}", request, path])
        if group not in self.outcomes:
            raise PartError(f"it ran, but counting needs launchmap's codes (see {path})")
        answer = harness.read_json(path)
        figures = score.score_peer(answer, self.outcomes[group], group == "timed")
        figures["launchmap_ratio"] = self.results[group]["launchmap"]["per_s"] / figures["per_s"]
        del answer["points"]
        return answer | figures | {"caps": work.caps, "blocks": work.blocks}

    def put_printf_first(self, sweep: harness.SweepFile) -> None:
        """As in nvbench's process. printf.cu says why."""
        source = read_printf_source() + read_source(read_workload(TIMED_SWEEP))
        (self.scratch / "both.cu").write_text(source, encoding="utf-8")
        sweep["sweep"]["source"] = "both.cu"
        sweep["case printf"] = {
            "kernel": "say",
            "measure": "launch",
            "maxrregcount": "none",
            "block": "1",
            "grid": "1",
            "argument.y": "null",
            "argument.x": "null",
        }
        sweep["case hog"] = {}

    def agreement(self, name: str) -> Figures:
        nvbench = self.results["timed"]["nvbench"]
        if "failed" in nvbench:
            raise PartError("nvbench has no figures")
        sweep = harness.SweepFile(TIMED_SWEEP)
        sweep["compile"]["maxrregcount"] = ", ".join(map(str, nvbench["caps"]))
        if name == "agreement_same_placement":
            self.put_printf_first(sweep)
        path = sweep.save(self.scratch / "flushed.ini")
        outcomes, _ = self.sweep(f"{name}-launchmap", path, "--flush-l2")
        answer = harness.read_json(self.flags.out / "timed-nvbench.json")
        return score.score_agreement(answer, outcomes)

    def save(self) -> None:
        harness.write_json(self.flags.out / "peers.json", self.results)

    def perform(self) -> bool:
        """Saves after each part, so that a run that is cut off keeps what it had."""
        flags = self.flags
        timed, verdicts = read_workload(TIMED_SWEEP), read_workload(REGISTERS_SWEEP)
        verdicts = replace(verdicts, blocks=spread(verdicts.blocks, flags.verdict_blocks))
        parts = [
            ("timed", "launchmap", partial(self.launchmap, "timed", TIMED_SWEEP)),
            ("verdicts", "launchmap", partial(self.launchmap, "verdicts", "registers")),
        ]
        for group, tool, work, count in (
            ("timed", "kernel_tuner", timed, flags.tuner_caps),
            ("verdicts", "kernel_tuner", verdicts, flags.verdict_caps),
            ("timed", "nvbench", timed, flags.nvbench_caps),
        ):
            if count:
                subset = replace(work, caps=spread(work.caps, count))
                parts.append((group, tool, partial(self.peer, group, tool, subset)))
        for group, tool, part in parts:
            self.results[group][tool] = attempt(f"{group}, {tool}", part)
            self.save()
        done = [self.results[group][tool] for group, tool, _ in parts]
        for name in AGREEMENTS if flags.nvbench_caps else ():
            self.results[name] = attempt(name, partial(self.agreement, name))
            done.append(self.results[name])
            self.save()
        return not any("failed" in part for part in done)


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/peers/run.sh", description=__doc__)
    parser.add_argument("launchmap", type=Path, help="the binary, built from this checkout")
    for flag, default, least, meaning in (
        ("--tuner-caps", 10, 0, "whole caps that Kernel Tuner times; 0 skips it"),
        ("--nvbench-caps", 2, 0, "whole caps that nvbench times; 0 skips it"),
        ("--nvbench-s", 70, 1, "seconds after which nvbench starts no further point"),
        ("--verdict-caps", 3, 0, "caps for Kernel Tuner's verdicts; 0 skips them"),
        ("--verdict-blocks", 32, 1, "block sizes for each of those caps"),
        ("--limit", 110, 1, "seconds after which a part is stopped; nvbench also gets its own"),
    ):

        def count(text: str, least: int = least) -> int:
            if int(text) < least:
                raise argparse.ArgumentTypeError(f"must be {least} or more")
            return int(text)

        parser.add_argument(
            flag, type=count, default=default, metavar="N", help=f"{meaning} (default: {default})"
        )
    return harness.parse_flags(parser, "launchmap-out-peers")


def main() -> int:
    flags = parse_flags()
    with tempfile.TemporaryDirectory(prefix="launchmap-peers-") as scratch:
        comparison = Comparison(flags, Path(scratch))
        whole = comparison.perform()
    print(*report_lines(comparison.results), sep="\n")
    print(f"\n{textwrap.fill(METHOD, 100)}\nAll figures: {flags.out / 'peers.json'}")
    return 0 if whole else 3


if __name__ == "__main__":
    sys.exit(main())
