"""Mk6 as docs/crater-mk6.md has it. mk6_by_manual.py LANES SIZE BURST RADIUS RESISTANCE... takes the
blocks from the lanes of a finished run of one blast, and checks what that run removed and kept."""

import array
import itertools
import json
import math
import sys
from pathlib import Path


def lane(name: str) -> list[int]:
    content = Path(sys.argv[1], f"crater.{name}.npy").read_bytes()
    return array.array("I", content[content.index(b"\n") + 1:]).tolist()


size: list[int] = json.loads(sys.argv[2])
burst: list[int] = json.loads(sys.argv[3])
radius = int(sys.argv[4])
bricks, voxels, traits, costs, clearances = map(
    lane, ("bricks", "voxels", "traits", "costs", "clearances"))
marked: set[int] = set()


def number_of(at: list[int]) -> int:
    wide, _, long = ((side + 15) // 16 * 2 for side in size)
    x, y, z = at
    return ((y // 8 * long + z // 8) * wide + x // 8) * 512 + (y % 8 * 8 + z % 8) * 8 + x % 8


def block_at(at: list[int]) -> int:
    if not all(0 <= a < side for a, side in zip(at, size)):
        return 0
    brick, inner = divmod(number_of(at), 512)
    if bricks[brick] < 2 ** 31:
        return bricks[brick]
    return voxels[(bricks[brick] - 2 ** 31) * 256 + inner // 2] >> inner % 2 * 16 & 0xffff


class Ray:
    def __init__(self, wedge: int, energy: int) -> None:
        major, swapped = wedge // 16, wedge >> 3 & 1
        self.signs = [-1 if wedge >> axis & 1 else 1 for axis in range(3)]
        self.axes = major, (major + 1 + swapped) % 3, (major + 2 - swapped) % 3
        self.energy, self.last, self.at = energy, 0, [0, 0, 0]

    def voxel(self) -> list[int]:
        return [burst[axis] + self.signs[axis] * self.at[self.axes.index(axis)] for axis in range(3)]

    def is_out_of_range(self) -> bool:
        return sum(a * a for a in self.at) >= radius ** 2

    def enter(self, distance: int) -> None:
        if not self.energy or self.is_out_of_range():
            self.energy = 0
            return
        block, step = block_at(self.voxel()), distance * ((2 ** 28 + radius - 1) // radius) // 65536
        self.last = costs[(traits[block] & 0xffff) * 4097 + step] if block else 0
        if self.last >= self.energy:
            self.energy = 0
        elif block:
            marked.add(number_of(self.voxel()))

    def spend(self, energy: int) -> None:
        self.energy = max(self.energy - energy, 0)

    def clear_steps(self) -> int:
        near = [min(max(a, 0), side - 1) for a, side in zip(self.voxel(), size)]
        clearance = clearances[number_of(near) // 512]
        room = min(7 - a % 8 if sign > 0 else a % 8 for a, sign in zip(near, self.signs))
        return 8 * (clearance - 1) + room if clearance else 0

    def carry(self, level: int, i: int, j: int) -> int:
        side = 2 ** level
        length = math.isqrt((side * side + i * i + j * j) * 4 ** (12 - level))
        self.at = [side // 2, i // 2, j // 2]

        def drifts(half_steps: int) -> list[int]:
            return [(slope * half_steps + side - 1) // (2 * side) for slope in (i, j)]

        def step_aside(half_steps: int, distance: int) -> None:
            for axis, drift in enumerate(drifts(half_steps), start=1):
                if drift > self.at[axis]:
                    self.at[axis] += 1
                    self.enter(distance)

        while self.energy and self.at[0] < side:
            if any(a >= end if sign > 0 else a < 0
                   for a, sign, end in zip(self.voxel(), self.signs, size)):
                return 0
            if clear := self.clear_steps():
                major = min(self.at[0] + clear, side)
                self.at = [major, *drifts(2 * major)]
                self.energy *= not self.is_out_of_range()
                continue
            distance = min((self.at[0] + 1) * length // 4096, radius)
            step_aside(2 * self.at[0] + 1, distance)
            self.at[0] += 1
            self.enter(distance)
            step_aside(2 * self.at[0], distance)
            self.spend(self.last * length // 4096)
        return self.energy


def main() -> None:
    rows = [costs[start:start + 4097] for start in range(0, len(costs), 4097)]
    for resistance in map(float, sys.argv[5:]):
        assert [round(min(256 * resistance ** (0.5 + 3.5 * k / 4096), 524288))
                for k in range(4097)] in rows, f"no row is that of {resistance}"
    kept: list[int] = []
    left: dict[tuple[int, int, int], int] = {}
    for level in itertools.count():
        parents, left = left, {}
        for wedge, i in itertools.product(range(48), range(2 ** level + 1)):
            for j in range(i + 1):
                ray = Ray(wedge, parents[wedge, i // 2, j // 2] if level else 512 * radius)
                if not level:
                    ray.enter(0)
                    ray.spend(ray.last // 2)
                left[wedge, i, j] = ray.carry(level, i, j)
        if 2 ** level >= radius - 1:
            break
        kept += left.values()
    gone = {32 * index + bit for index, word in enumerate(lane("gone")) for bit in range(32)
            if word >> bit & 1}
    assert marked and marked == gone, f"{len(marked ^ gone)} blocks differ"
    assert kept == lane("rays"), "the energies differ"


if __name__ == "__main__":
    main()
