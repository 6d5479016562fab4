#!/usr/bin/env python3
"""Runs Reprise's benchmarks and prints the tables of docs/performance.md and docs/model/routing.md.

    benchmarks/run.py [GROUP ...]

With no group it runs all, which takes about half an hour with SimGrid installed and needs 6 GB of temporary space.
If SCALE_TRACE names a recording of a 3-D grid, such as LULESH, the group "scale" also replays its first 3 s
at 110,592 ranks.
Times are whole-process wall times, so the machine should be otherwise idle.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cases

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Timing:
    wall_s: float
    peak_mb: float
    output: str

    def predicted_s(self) -> float:
        return float(json.loads(self.output)["time_s"])


def timed(command: list[object], folder: Path | None = None, heap: str | None = None) -> Timing:
    environment = os.environ | {"REPRISE_NO_CDS": "0"} | ({"REPRISE_HEAP": heap} if heap else {})
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        began = time.monotonic()
        child = subprocess.Popen([str(word) for word in command], stdout=out, stderr=err, cwd=folder, env=environment)
        _, status, usage = os.wait4(child.pid, 0)
        wall_s = time.monotonic() - began
        out.seek(0)
        err.seek(0)
        if status:
            sys.exit(f"{command[0]} {command[1]} failed:\n{err.read()[-2000:]}")
        return Timing(wall_s, usage.ru_maxrss / 1024, out.read() or err.read())


def apart(write: Callable[..., int], *arguments: object) -> int:
    """Writes an input in a process of its own, because Linux counts a parent's peak memory towards its children's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(write, *arguments).result()


def reprise(*words: object, repeats: int = 1, heap: str | None = None) -> Timing:
    """The median run."""
    runs = sorted((timed([ROOT / "reprise", *words], heap=heap) for _ in range(repeats)), key=lambda run: run.wall_s)
    return runs[repeats // 2]


def replay(trace: Path, machine: object, *options: object, repeats: int = 1, heap: str | None = None) -> Timing:
    words = ("replay", trace, "--machine", machine, "--baseline", "none", "--json", *options)
    return reprise(*words, repeats=repeats, heap=heap)


def row(*cells: object) -> None:
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def beside_simgrid(case: cases.Case, work: Path, routings: tuple[str, ...] = ("minimal",)) -> float | None:
    """Prints a row for each routing, and returns how many times as fast as SimGrid the first was."""
    folder = work / "case"
    shutil.rmtree(folder, ignore_errors=True)
    messages = apart(cases.write, case, folder)
    peer = timed(cases.simgrid_command(case), folder) if shutil.which("smpirun") else None
    ratios = []
    for routing in routings:
        ours = replay(folder / "index.txt", folder / "machine.yaml", "--routing", routing, repeats=3)
        name = case.name if routing == "minimal" else f"{case.name}, {routing}"
        if peer is None:
            row(name, f"{messages:,}", f"{ours.wall_s:.2f}", "not installed", "", "")
            continue
        ratios.append(peer.wall_s / ours.wall_s)
        gap = abs(ours.predicted_s() / cases.simgrid_time_s(peer.output) - 1)
        agreement = "other routes" if case.topology == "dragonfly" else f"{gap:.0e}"
        row(name, f"{messages:,}", f"{ours.wall_s:.2f}", f"{peer.wall_s:.1f}", f"{ratios[-1]:.1f}", agreement)
    return ratios[0] if ratios else None


def peer_heading() -> None:
    heading("Case", "Messages", "Reprise, s", "SimGrid, s", "Times as fast", "Predictions differ by")


def simgrid(work: Path) -> None:
    peer_heading()
    ratios = [
        beside_simgrid(case, work, ("minimal", "dgb") if case.topology == "dragonfly" else ("minimal",))
        for case in cases.STANDARD
    ]
    if all(ratios):
        print(f"\nGeometric mean, static routing: {statistics.geometric_mean(r for r in ratios if r):.1f}")


def congestion(work: Path) -> None:
    peer_heading()
    beside_simgrid(cases.congested((11, 11, 11)), work)
    heading("Case", "Default, s", "Exact, s", "Prediction moves by")
    apart(cases.write, cases.congested((19, 19, 21)), work / "large")
    quick, exact = (
        replay(work / "large/index.txt", work / "large/machine.yaml", *flags) for flags in ((), ("--tolerance", 0))
    )
    moved = quick.predicted_s() / exact.predicted_s() - 1
    row("Random pairs, 7,581 ranks", f"{quick.wall_s:.1f}", f"{exact.wall_s:.1f}", f"{moved:+.2%}")
    for name, pattern, routing in (
        ("in steps", "alltoall", "minimal"),
        ("in steps", "alltoall", "ugal-l"),
        ("at once", "all-to-all", "minimal"),
        ("at once", "all-to-all", "dgb"),
    ):
        reprise("generate", pattern, "--ranks", 1024, "--iterations", 1, "--bytes", "40KiB", "-o", work / "all.arrow")
        run = replay(work / "all.arrow", "dragonfly-1056", "--routing", routing)
        row(f"All-to-all {name}, {routing}", f"{run.wall_s:.1f}", "", "")
    reprise("generate", "all-to-all", "--ranks", 256, "--iterations", 1, "--bytes", "64KiB", "-o", work / "all.arrow")
    quick_runs, exact_runs = (
        [replay(work / "all.arrow", "frontier", "--seed", seed, *flags) for seed in range(1, 17)]
        for flags in ((), ("--tolerance", 0))
    )
    moves = [ours.predicted_s() / exact.predicted_s() - 1 for ours, exact in zip(quick_runs, exact_runs, strict=True)]
    row(
        "All-to-all at once, 256 ranks on frontier, 16 seeds",
        *(f"{statistics.median(run.wall_s for run in runs):.1f}" for runs in (quick_runs, exact_runs)),
        f"{statistics.mean(moves):+.1%} ± {statistics.stdev(moves) / len(moves) ** 0.5:.1%}",
    )


def scale(work: Path) -> None:
    trace = work / "scale.arrow"

    def measure(name: str, machine: str, ranks: int, per_node: int) -> None:
        run = replay(trace, machine, "--ranks-per-node", per_node)
        row(name, machine, f"{ranks:,}", per_node, f"{run.wall_s:.0f}", f"{run.peak_mb:.0f}")

    heading("Workload", "Machine", "Ranks", "A node", "Seconds", "Peak MB")
    for pattern, size, iterations, machine, ranks, per_node in (
        ("halo3d", "64KiB", 5, "fugaku", 158_976, 4),
        ("allreduce", "1KiB", 1, "fugaku", 158_976, 4),
        ("halo3d", "8KiB", 1, "frontier", 1 << 20, 128),
    ):
        reprise("generate", pattern, "--ranks", ranks, "--iterations", iterations, "--bytes", size, "-o", trace)
        measure(f"{iterations} x {pattern}, {size}", machine, ranks, per_node)
    reprise("scale", ROOT / "workloads/traces/lammps-melt-27", "--ranks", 16**3, "-o", trace)
    measure("lammps-melt-27, scaled", "frontier", 16**3, 8)
    if recording := os.environ.get("SCALE_TRACE"):
        reprise("scale", recording, "--window", "0:3s", "--ranks", 48**3, "-o", trace)
        measure(f"{Path(recording).name}, 3 s of it, scaled", "frontier", 48**3, 128)


def streaming(work: Path) -> None:
    heading("DUMPI trace, under a 1 GB heap", "Convert, s", "Peak MB", "Replay, s", "Peak MB")
    for ranks, records in ((64, 10_000_000), (64, 100_000_000), (50_000, 1_000_000)):
        written = apart(cases.write_dumpi, work / "dumpi", ranks, records)
        convert = reprise("convert", work / "dumpi", "-o", work / "long.arrow", heap="1g")
        shutil.rmtree(work / "dumpi")
        run = replay(work / "long.arrow", "fugaku", heap="1g")
        row(
            f"{written:,} events in {ranks:,} files",
            *(cell for t in (convert, run) for cell in (f"{t.wall_s:.1f}", f"{t.peak_mb:.0f}")),
        )


def reading(work: Path) -> None:
    heading("To Arrow", "Seconds", "Million a second", "otf2-print --silent, s")
    records = apart(cases.write_dumpi, work / "dumpi", 64, 20_000_000)
    run = reprise("convert", work / "dumpi", "-o", work / "read.arrow", repeats=3)
    row(f"DUMPI, {records:,} records", f"{run.wall_s:.1f}", f"{records / run.wall_s / 1e6:.1f}", "")
    build = ["cc", "-O2", "-o", work / "writer", ROOT / "benchmarks/otf2_archive.c", "-lopen-trace-format2"]
    if not shutil.which("otf2-print") or not shutil.which("cc") or subprocess.run(build, check=False).returncode:
        row("OTF2", "needs cc, otf2-tools and libopen-trace-format2-dev", "", "")
        return
    events = 20_000_000
    timed([work / "writer", work / "otf2", 64, events])
    anchor = next((work / "otf2").glob("*.otf2"))
    run = reprise("convert", anchor, "-o", work / "read.arrow", repeats=3)
    peer_s = statistics.median(timed(["otf2-print", "--silent", anchor]).wall_s for _ in range(3))
    row(f"OTF2, {events:,} events", f"{run.wall_s:.1f}", f"{events / run.wall_s / 1e6:.1f}", f"{peer_s:.1f}")


def startup(work: Path) -> None:
    heading("A tiny replay", "Seconds")
    apart(cases.write_dumpi, work / "tiny", 8, 800)
    reprise("convert", work / "tiny", "-o", work / "tiny.arrow")
    for name, trace, options in (
        ("DUMPI, --baseline none", "tiny", ("--baseline", "none")),
        ("DUMPI, with its baseline", "tiny", ()),
        ("Arrow, --baseline none", "tiny.arrow", ("--baseline", "none")),
        ("Arrow, with its baseline", "tiny.arrow", ()),
        ("Arrow, with its baseline and report", "tiny.arrow", ("-o", work / "report")),
    ):
        row(name, f"{reprise('replay', work / trace, '--machine', 'dragonfly-1056', *options, repeats=5).wall_s:.2f}")


def throughput(work: Path) -> None:
    """What the routings achieve. Unlike the other groups, it does not depend on the hardware."""
    patterns = ("uniform", "adversarial", "half-uniform")
    small = ("topology.groups=9", "topology.routers_per_group=4", "topology.nodes_per_router=2")

    def saturate(traffic: str, routing: str, keys: tuple[str, ...]) -> str:
        overrides = [word for key in keys for word in ("--set", key)]
        options = ("--machine", "dragonfly-1056", "--traffic", traffic, "--routing", routing, *overrides)
        phases = json.loads(reprise("saturate", *options, "--json").output)["phases"]
        return ", ".join(f"{phase['throughput']:.3f}" for phase in phases)

    for nodes, shape, routings, biases in (
        ("72", small, "minimal valiant valiant-group ugal-l ugal-group par ugal-g dgb", (-18, -4, 4)),
        ("1,056", (), "minimal valiant ugal-l ugal-g dgb", (-32, -4)),
    ):
        heading(f"{nodes} nodes", *patterns)
        for routing in routings.split():
            row(routing, *(saturate(traffic, routing, shape) for traffic in patterns))
        for bias in biases:
            keys = (*shape, f"adaptive.bias={bias}")
            row(f"ugal-l, bias {bias:+}", *(saturate(traffic, "ugal-l", keys) for traffic in patterns))
    print(f"\nDGB on 72 nodes, uniform, adversarial, uniform: {saturate('uniform,adversarial,uniform', 'dgb', small)}")
    heading("Trace on dragonfly-1056", "minimal, ms", "ugal-l, ms", "dgb, ms", "DGB's gain over ugal-l", "In packets")
    traces = {"lammps-melt-27": ROOT / "workloads/traces/lammps-melt-27"}
    for pattern, size in (("halo3d", "256KiB"), ("fft", "64KiB"), ("random-pairs", "1MiB")):
        traces[f"{pattern}, 512 ranks, {size}"] = trace = work / f"{pattern}.arrow"
        reprise("generate", pattern, "--ranks", 512, "--iterations", 2, "--bytes", size, "-o", trace)
    for name, trace in traces.items():
        times_s = [replay(trace, "dragonfly-1056", "--routing", r).predicted_s() for r in ("minimal", "ugal-l", "dgb")]
        ugal_s, dgb_s = (
            replay(trace, "dragonfly-1056", "--routing", r, "--model", "packet").predicted_s()
            for r in ("ugal-l", "dgb")
        )
        gains = (times_s[1] / times_s[2] - 1, ugal_s / dgb_s - 1)
        row(name, *(f"{1e3 * time_s:.4g}" for time_s in times_s), *(f"{gain:+.0%}" for gain in gains))


def queues(work: Path) -> None:
    """The packet model: beside BookSim, under congestors and beside flows. Only its speed depends on the hardware."""
    booksim, uncontrolled = (ROOT / "benchmarks" / f"{name}.yaml" for name in ("booksim", "uncontrolled"))
    large = ("topology.groups=33", "topology.routers_per_group=8", "topology.nodes_per_router=4")
    patterns = ("uniform", "adversarial", "half-uniform")

    def result(*words: object) -> dict[str, Any]:
        return json.loads(reprise(*words, "--json").output)

    heading("Nodes, routing", *patterns)
    for nodes, routings, options in (
        ("72", "minimal ugal-l ugal-group par dgb", ()),
        ("1,056", "ugal-l dgb", ("--rounds", 16, *(word for key in large for word in ("--set", key)))),
    ):
        for routing in routings.split():
            command = ("saturate", "--machine", booksim, "--routing", routing, *options, "--traffic")
            row(f"{nodes}, {routing}", *(f"{result(*command, traffic)['throughput']:.3f}" for traffic in patterns))
    heading("Machine", "Million packet-hops a second")
    for machine, rounds, packets in ((booksim, 400, 72 * 256), ("dragonfly-1056", 100, 1056 * 32)):
        started = time.monotonic()
        command = ("saturate", "--machine", machine, "--model", "packet", "--routing", "minimal", "--rounds", rounds)
        hops = rounds * packets * (result(*command, "--traffic", "uniform")["mean_hops"] + 2)
        row(Path(machine).stem, f"{hops / (time.monotonic() - started) / 1e6:.1f}")
    for routing in ("ugal-l", "dgb"):
        loads = ("--traffic", "half-uniform", "--load", "0.2,0.6,0.75,0.9")
        print(reprise("saturate", "--machine", booksim, "--routing", routing, *loads).output)
    for control in ("none", "endpoint"):
        print(reprise("congest", "--machine", uncontrolled, "--set", f"packets.congestion_control={control}").output)

    def gaps(*words: object) -> str:
        return ", ".join(f"{job['gap']:+.0%}" for job in result("crosscheck", *words)["jobs"])

    heading("Job", "Incast's messages", "minimal", "ugal-l")
    for job, size, rounds in (
        ("halo3d, bytes: 256KiB, iterations: 10", "4MiB", 2),
        ("allreduce, bytes: 8B, iterations: 50", "4MiB", 2),
        ("solver, bytes: 32KiB, iterations: 20", "4KiB", 1000),
        ("solver, bytes: 32KiB, iterations: 20", "128KiB", 10),
    ):
        mix = work / "mix.yaml"
        mix.write_text(
            f"jobs:\n- {{name: job, generate: {{ranks: 48, pattern: {job}}}}}\n"
            f"- {{generate: {{pattern: incast, ranks: 24, bytes: {size}, iterations: {rounds}}}, background: true}}\n"
        )
        options = ("--machine", uncontrolled, "--set", "node.ranks=1", "--placement", "random", "--routing")
        row(job, size, *(gaps(mix, *options, routing) for routing in ("minimal", "ugal-l")))
    controlled = ("--ranks-per-node", "1", "--set", "packets.congestion_control=endpoint")
    machines = [("dragonfly-1056", "--routing", routing) for routing in ("minimal", "ugal-l", "dgb")]
    machines += [(name, *controlled) for name in ("slingshot", "summit", "mira")]
    heading("Gap in run time", *(" ".join(machine) for machine in machines))
    inputs: list[tuple[Any, ...]] = [(ROOT / "workloads/traces/lammps-melt-27",)]
    inputs.append((ROOT / "workloads/traces/spectral-25",))
    for pattern, size in (("halo3d", "8KiB"), ("halo3d", "256KiB"), ("fft", "64KiB"), ("random-pairs", "1MiB")):
        inputs.append((work / f"{pattern}-{size}.arrow",))
        reprise("generate", pattern, "--ranks", 512, "--iterations", 2, "--bytes", size, "-o", *inputs[-1])
    inputs.append((ROOT / "workloads/mixes/light-and-heavy.yaml", "--placement", "random"))
    for words in inputs:
        row(words[0].stem, *(gaps(*words, "--machine", *machine) for machine in machines))


GROUPS: dict[str, Callable[[Path], None]] = {
    group.__name__: group for group in (simgrid, congestion, scale, streaming, reading, startup, throughput, queues)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := [name for name in names if name not in GROUPS]:
        parser.error(f"unknown group {unknown[0]}; choose from {', '.join(GROUPS)}")
    reprise("--version")  # Builds it, if need be, outside any timing.
    for name in names:
        with tempfile.TemporaryDirectory() as work:
            GROUPS[name](Path(work))


if __name__ == "__main__":
    main()
