"""The benchmarks' inputs: seeded traces that both Reprise and SimGrid read, and long DUMPI traces."""

import json
import math
import random
import re
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

KIB = 1024
Step = list[tuple[int, int]]  # The sources and destinations of messages that are in flight together.


@dataclass(frozen=True)
class Case:
    name: str
    topology: str
    shape: tuple[int, ...]  # For a dragonfly: groups, chassis, routers and nodes.
    steps: Callable[["Case", random.Random], Iterator[Step]]
    rounds: int
    least_bytes: int
    most_bytes: int
    ranks: int
    latency_ns: int = 0
    eager_bytes: int = 0
    flops: int = 0
    # SimGrid's lazy update is its faster one unless many flows share links.
    simgrid_update: str = "Lazy"


def halo(case: Case, _: random.Random) -> Iterator[Step]:
    pairs = []
    for axis, side in enumerate(case.shape):
        stride = math.prod(case.shape[:axis])
        for rank in range(case.ranks):
            above = rank + stride if rank // stride % side < side - 1 else rank - (side - 1) * stride
            pairs += [(rank, above), (above, rank)]
    for _round in range(case.rounds):
        yield pairs


def shifts(case: Case, _: random.Random) -> Iterator[Step]:
    for shift in range(1, case.ranks):
        yield [(rank, (rank + shift) % case.ranks) for rank in range(case.ranks)]


def doubling(case: Case, _: random.Random) -> Iterator[Step]:
    levels = int(math.log2(case.ranks))
    for step in range(case.rounds * levels):
        yield [(rank, rank ^ (1 << step % levels)) for rank in range(case.ranks)]


def random_rings(count: int, case: Case, draw: random.Random) -> Iterator[Step]:
    for _round in range(case.rounds):
        rings = [draw.sample(range(case.ranks), case.ranks) for _ in range(count)]
        yield [pair for ring in rings for pair in zip(ring, ring[1:] + ring[:1], strict=True)]


TWO_RINGS = partial(random_rings, 2)
FOUR_RINGS = partial(random_rings, 4)


def congested(shape: tuple[int, ...], rounds: int = 2) -> Case:
    ranks = math.prod(shape)
    name = f"Random pairs, torus of {ranks:,}"
    return Case(name, "torus", shape, FOUR_RINGS, rounds, 4 * KIB, KIB * KIB, ranks, simgrid_update="Full")


STANDARD = (
    Case("Halo, torus of 4,335", "torus", (15, 17, 17), halo, 20, 32 * KIB, 128 * KIB, 4335, 1000, flops=500_000),
    Case("Alltoall, torus of 729", "torus", (9, 9, 9), shifts, 1, 96 * KIB, 96 * KIB, 729),
    congested((9, 9, 9), 20),
    Case("Allreduce, 2,048 on a torus", "torus", (13, 13, 13), doubling, 5, 64 * KIB, KIB * KIB, 2048, flops=50_000),
    Case("Small messages, star of 256", "star", (256,), FOUR_RINGS, 1000, 8, 512, 256, 0, 64 * KIB, 5000),
    Case(
        "Random pairs, dragonfly of 1,024",
        "dragonfly",
        (8, 4, 8, 4),
        TWO_RINGS,
        60,
        4 * KIB,
        KIB * KIB,
        1024,
        simgrid_update="Full",
    ),
)


def write(case: Case, folder: Path) -> int:
    """Writes the trace and both simulators' machine files, and returns the number of messages."""
    draw = random.Random(1)
    lines = [[f"{rank} init"] for rank in range(case.ranks)]
    messages = 0
    for step in case.steps(case, draw):
        for rank in range(case.ranks if case.flops else 0):
            lines[rank].append(f"{rank} compute {draw.randrange(case.flops // 2, case.flops * 3 // 2)}")
        for source, destination in step:
            size = round(math.exp(draw.uniform(math.log(case.least_bytes), math.log(case.most_bytes))))
            lines[source].append(f"{source} isend {destination} 0 {size} 6")
            lines[destination].append(f"{destination} irecv {source} 0 {size} 6")
        for rank in range(case.ranks):
            lines[rank].append(f"{rank} waitall 0")
        messages += len(step)
    folder.mkdir()
    for rank in range(case.ranks):
        (folder / f"{rank}.txt").write_text("\n".join(lines[rank]) + f"\n{rank} finalize\n")
    (folder / "index.txt").write_text("".join(f"{rank}.txt\n" for rank in range(case.ranks)))
    (folder / "hosts").write_text("".join(f"node{rank}\n" for rank in range(case.ranks)))
    write_machines(case, folder)
    return messages


def write_machines(case: Case, folder: Path) -> None:
    topology: dict[str, object] = {"kind": case.topology}
    shape = ""
    if case.topology == "star":
        topology["nodes"] = case.shape[0]
    elif case.topology == "torus":
        topology["shape"] = case.shape
        shape = f'topology="TORUS" topo_parameters="{",".join(str(side) for side in case.shape)}"'
    else:
        groups, chassis, routers, nodes = case.shape
        topology |= {"groups": groups, "routers_per_group": [chassis, routers], "nodes_per_router": nodes}
        topology["links_per_group_pair"] = 1
        shape = f'topology="DRAGONFLY" topo_parameters="{groups},1;{chassis},1;{routers},1;{nodes}"'
    machine = {
        "topology": topology,
        "links": {"bandwidth": "1 GB/s", "latency": f"{case.latency_ns} ns"},
        "node": {"flops": "1 Gflop/s", "eager_sends": "shared"},
        "mpi": {"eager_limit": f"{case.eager_bytes} B", "envelope": "16 B"},
    }
    (folder / "machine.yaml").write_text(json.dumps(machine))
    (folder / "platform.xml").write_text(f"""<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="machine" prefix="node" suffix="" radical="0-{math.prod(case.shape) - 1}" speed="1Gf" bw="1GBps"
           lat="{case.latency_ns}ns" sharing_policy="SPLITDUPLEX" {shape}/>
</platform>
""")


def simgrid_command(case: Case) -> list[object]:
    """SimGrid 3.32 with its TCP corrections off, which leaves plain max-min fairness."""
    settings = {
        "network/model": "CM02",
        "network/optim": case.simgrid_update,
        "network/crosstraffic": 0,
        "network/TCP-gamma": "1e30",
        "surf/precision": "1e-15",
        "maxmin/precision": "1e-8",
        "smpi/async-small-thresh": case.eager_bytes,
        "smpi/send-is-detached-thresh": case.eager_bytes,
        "contexts/stack-size": 128,
    }
    return [
        *("smpirun", "-no-privatize", "-np", case.ranks, "-platform", "platform.xml", "-hostfile", "hosts"),
        *("-replay", "index.txt", "--log=root.fmt:%.15r%e%m%n"),
        *(f"--cfg={key}:{value}" for key, value in settings.items()),
    ]


def simgrid_time_s(log: str) -> float:
    return max(float(clock) for clock in re.findall(r"([\d.]+) Simulation time", log))


def write_dumpi(folder: Path, ranks: int, records: int) -> int:
    """Writes a ring exchange of about so many records as binary DUMPI, and returns their exact number."""
    magic, irecv, isend, wait, init, finalize, total = b"\xff\xaa\xddDUMPI", 12, 8, 13, 124, 125, 290
    steps = max(1, records // ranks // 4)
    # After the function id: the mask, thread 0, and CPU and wall times at entry and return.
    head = struct.Struct(">HBH" + "HI" * 4)

    def heads() -> Iterator[bytes]:
        for number, function in enumerate([init, *[irecv, isend, wait, wait] * steps, finalize]):
            times = (*divmod(number * 2000, 10**9), *divmod(number * 2000 + 500, 10**9))
            yield head.pack(function, 0x4C, 0, *times, *times)

    starts = list(heads())
    calls = [0] * 291
    for function, count in ((init, 1), (irecv, steps), (isend, steps), (wait, 2 * steps), (finalize, 1)):
        calls[function] = count
    calls[total] = len(starts)
    folder.mkdir()
    for rank in range(ranks):
        step = [
            struct.pack(">iHiiHi", 1024, 5, (rank - 1) % ranks, 0, 2, 2),
            struct.pack(">iHiiHi", 1024, 5, (rank + 1) % ranks, 0, 2, 3),
            struct.pack(">i", 2),
            struct.pack(">i", 3),
        ]
        arguments = [struct.pack(">i", 0), *step * steps, b""]
        body = magic + bytes(8) + b"".join(map(bytes.__add__, starts, arguments)) + struct.pack(">H", 293)
        header = bytes([13, 0, 0]) + bytes(8 + 2 + 2 + 4)
        footer = struct.pack(">Q582I", 0xF007FEE7, *calls, *[0] * 291)
        index = magic + struct.pack(">7Q", 0, 0, 0, len(body), 8, len(body) + len(header), 0)
        (folder / f"ring-{rank:04d}.bin").write_bytes(body + header + footer + index)
    return 4 * steps * ranks
