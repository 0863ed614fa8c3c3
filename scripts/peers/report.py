"""The comparison as a short table."""

from collections.abc import Iterator

from peers.harness import Figures

TOOLS = {"launchmap": "launchmap", "kernel_tuner": "Kernel Tuner", "nvbench": "nvbench"}
TITLES = {"timed": "Timed points", "verdicts": "Launch verdicts"}
AGREEMENTS = {
    "agreement_same_placement": "with local memory in the same place",
    "agreement": "with local memory in different places",
}
METHOD = (
    "Every tool starts with empty caches, and compiling is in its time. launchmap is timed as a "
    "whole process; a peer's imports and context creation are left out, and for verdicts so is "
    "the driver's compile of each cap. A refused launch counts as a verdict, not as a timed "
    "point. Agreement is between medians of launches that each follow an L2 flush."
)


def remarks(name: str, part: Figures) -> Iterator[str]:
    if part.get("timed_as_rows"):
        yield (
            f"{name} took {part['timed_as_rows']} times from identical binaries; "
            f"without those, {part['per_s_without_timed_as']:.1f} a second."
        )
    if "caps" in part:
        yield f"{name} had caps {part['caps']} with {len(part['blocks'])} blocks each."
        if part["tried"] < len(part["caps"]) * len(part["blocks"]):
            yield f"{name} ran out of time before it had tried them all."
        if part["refusals_reported"] < part["refused"]:
            yield f"{name} reported {part['refusals_reported']} of {part['refused']} refusals."
        if part["caps_with_other_registers"]:
            yield f"{name} got other register counts at caps {part['caps_with_other_registers']}."


def rate_lines(title: str, parts: Figures) -> Iterator[str]:
    yield f"\n{title:<16}{'tried':>8}{'refused':>9}{'seconds':>9}{'a second':>11}  launchmap is"
    notes: list[str] = []
    for tool, part in parts.items():
        if "failed" in part:
            yield f"  {TOOLS[tool]:<14}failed: {part['failed']}"
            continue
        ratio = f"  {part['launchmap_ratio']:,.1f}x" if "launchmap_ratio" in part else ""
        yield (
            f"  {TOOLS[tool]:<14}{part['tried']:>8}{part['refused']:>9}"
            f"{part['wall_s']:>9.1f}{part['per_s']:>11.2f}{ratio}"
        )
        notes.extend(remarks(TOOLS[tool], part))
    yield from (f"  {note}" for note in notes)


def agreement_text(part: Figures) -> str:
    if "failed" in part:
        return f"failed: {part['failed']}"
    return (
        f"{part['within_2_pct']} of {part['shared']} "
        f"({part['within_2_pct'] / part['shared']:.1%}); "
        f"median {part['median_difference_pct']:+.2f}%, "
        f"largest {part['largest_difference_pct']:+.2f}%"
    )


def report_lines(results: Figures) -> Iterator[str]:
    if machine := results.get("machine"):
        yield f"{machine['card']}, driver {machine['driver']}, {machine['compiler']}"
    for group, title in TITLES.items():
        if results[group]:
            yield from rate_lines(title, results[group])
    if AGREEMENTS.keys() & results.keys():
        yield "\nMedians within 2% of nvbench's"
    for name, title in AGREEMENTS.items():
        if name in results:
            yield f"  {title}: {agreement_text(results[name])}"
