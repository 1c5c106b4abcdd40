"""The air solver, written from the Specification in docs/fireball.md. See by_manual.py."""

import itertools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[Any]
Cell = tuple[int, ...]
FACES = ("left", "right", "bottom", "top", "back", "front")


def interpolate(values: Field, points: Field) -> Field:
    corner = points.astype(int)
    padded, total = np.pad(values, (0, 1)), np.zeros(points.shape[1:])
    for ends in itertools.product((0, 1), repeat=len(points)):
        weights = [1 - abs(points[a] - corner[a] - end) for a, end in enumerate(ends)]
        total += np.prod(weights, axis=0) * padded[tuple(c + e for c, e in zip(corner, ends))]
    return total


def shifted(values: Field, axis: int, by: int) -> Field:
    """Each cell gets the value of the one `by` further on, or 0 beyond the ghosts."""
    moved = np.roll(values, -by, axis)
    np.moveaxis(moved, axis, 0)[-1 if by > 0 else 0] = 0
    return moved


def beside(cell: Cell, axis: int, by: int) -> Cell:
    return tuple(c + by * (a == axis) for a, c in enumerate(cell))


class Level:
    """The pressure equation on one grid, whose cells span `scale` of the finest."""

    def __init__(self, w: Field, finest: Cell, scale: int) -> None:
        self.w, self.axes, self.sides = w, range(len(w)), [n - 2 for n in w.shape[1:]]
        self.sum = sum(w[a] + shifted(w[a], a, 1) for a in self.axes)
        self.air = np.pad(np.ones(self.sides, bool), 1) & (self.sum > 0)
        self.owners: dict[Cell, Cell] = {}
        self.coarse = None
        if max(self.sides) > 1:
            self.choose_owners()
            self.coarse = Level(self.coarse_weights(finest, 2 * scale), finest, 2 * scale)

    def joint(self, one: Cell, other: Cell) -> float:
        steps = [b - a for a, b in zip(one, other)]
        axis = int(np.abs(steps).argmax())
        return float(self.w[axis][max(one, other)]) if np.abs(steps).sum() == 1 else 0

    def parent(self, cell: Cell) -> Cell:
        return tuple((n + 1) // 2 + 1 if c > n else (c + 1) // 2 for c, n in zip(cell, self.sides))

    def choose_owners(self) -> None:
        families: dict[Cell, list[Cell]] = {}
        for cell in sorted(np.ndindex(self.air.shape), key=lambda cell: cell[::-1]):
            self.owners[cell] = self.parent(cell)
            if self.air[cell]:
                families.setdefault(self.parent(cell), []).append(cell)
        parted: set[Cell] = set()
        for children in families.values():
            groups: list[list[Cell]] = []
            for child in children:
                if not any(child in group for group in groups):
                    groups.append([child])
                    for member in groups[-1]:
                        groups[-1] += [c for c in children
                                       if c not in groups[-1] and self.joint(member, c)]
            largest = max(groups, key=len)
            parted |= set(children) - set(largest)
        for cell in parted:
            near = [beside(cell, a, by) for a in self.axes for by in (-1, 1)]
            joints = [0 if other in parted else self.joint(cell, other) for other in near]
            self.owners[cell] = self.parent(near[np.argmax(joints)] if max(joints) else cell)

    def coarse_weights(self, finest: Cell, scale: int) -> Field:
        sums = np.zeros((len(finest), *((n + 1) // 2 + 2 for n in self.sides)))
        links = [(self.owners[beside(cell, a, -1)], owner, self.w[a][cell])
                 for cell, owner in self.owners.items() for a in self.axes if self.w[a][cell]]
        for at, end, weight in sorted(links, key=lambda link: math.dist(link[0], link[1]) > 1):
            k = sum(abs(a - b) for a, b in zip(at, end))
            while at != end:
                ways = [(a, beside(at, a, np.sign(end[a] - at[a]))) for a in self.axes
                        if at[a] != end[a]]
                axis, reached = ways[np.argmax([sums[a][max(at, to)] for a, to in ways])]
                sums[axis][max(at, reached)] += k * weight
                at = reached
        numbers = np.indices(sums.shape[1:])
        spans = [np.clip(n - (i - 1) * scale, 0, scale) * (i > 0) for n, i in zip(finest, numbers)]
        for a in self.axes:
            area = np.prod(spans[:a] + spans[a + 1:], axis=0)
            whole = 2 * area / np.maximum(spans[a] + shifted(spans[a], a, -1), 1)
            sums[a] = np.minimum(np.maximum(whole, sums[a] / 2), sums[a]) * (whole > 0)
        return sums

    def flow(self, p: Field) -> Field:
        return np.array([self.w[a] * (shifted(p, a, -1) - p) for a in self.axes])

    def residual(self, demand: Field, u: Field) -> Field:
        lacking: Field = demand - sum(shifted(u[a], a, 1) - u[a] for a in self.axes)
        return np.where(self.air, lacking, 0)

    def sweep(self, demand: Field, p: Field, share: Any) -> None:
        p += share * self.residual(demand, self.flow(p)) / np.where(self.air, self.sum, 1)

    def smooth(self, demand: Field, p: Field) -> None:
        for share in ((0.5617, 1.3895), (0.5695, 1.7319))[len(self.w) - 2]:
            self.sweep(demand, p, share)

    def cycle(self, demand: Field, p: Field) -> None:
        if self.coarse:
            cells, owners = (tuple(np.transpose(list(each)))
                             for each in (self.owners, self.owners.values()))
            sums, correction = np.zeros((2, *self.coarse.air.shape))
            np.add.at(sums, owners, self.residual(demand, self.flow(p))[cells])
            self.coarse.smooth(sums, correction)
            self.coarse.cycle(sums, correction)
            p[cells] += correction[owners] * self.air[cells]
        self.smooth(demand, p)


class Air:
    def __init__(self, solid: Field, open_faces: list[str], h: float, dt: float, u: Field,
                 temperature: Field, soot: Field) -> None:
        self.h, self.dt, self.u, self.temperature, self.soot = h, dt, u, temperature, soot
        self.sides, self.axes, self.sealed = solid.shape, range(solid.ndim), not open_faces
        self.inside = np.pad(np.ones_like(solid), 1)
        self.numbers = np.indices(self.inside.shape)
        away = np.abs(self.numbers.T[..., None, :] - (np.argwhere(solid) + 1)).max(axis=-1)
        self.room = np.minimum(away.min(axis=-1).T, 64) * ~np.pad(solid, 1, "edge")
        for face, name in enumerate(FACES[:2 * solid.ndim]):
            if name not in open_faces:
                np.moveaxis(self.room, face // 2, 0)[-(face % 2)] = 0
        w = np.array([((self.room > 0) & (shifted(self.room, a, -1) > 0)) * np.array([0, 2, 1])[
            self.inside.astype(int) + shifted(self.inside, a, -1)] for a in self.axes])
        self.open, self.level = w > 0, Level(w, self.sides, 1)
        self.air = self.level.air

    def held(self, points: Field, low: Any, over: Any) -> Field:
        kept: Field = np.clip(points.T, low, np.add(self.sides, over)).T
        return kept

    def read(self, u: Field, axis: int, points: Field) -> Field:
        return interpolate(u[axis], self.held(points, 1, np.arange(len(u)) == axis))

    def at_centres(self) -> Field:
        return np.array([(self.u[a] + shifted(self.u[a], a, 1)) / 2 for a in self.axes])

    def travel(self, velocity: Field, room: Field) -> Field:
        return np.clip(velocity * self.dt / self.h, -room, room)

    def push(self, gain: Field) -> None:
        self.u += self.open * [(gain[a] + shifted(gain[a], a, -1)) / 2 for a in self.axes]

    def confine(self, strength: float) -> None:
        def across(values: Field, axis: int) -> Field:
            return shifted(values, axis, 1) - shifted(values, axis, -1) if axis in self.axes \
                else 0 * values

        mean = [*self.at_centres(), 0 * self.soot][:3]
        curl = self.air * np.array([across(mean[(a + 2) % 3], (a + 1) % 3) -
                                    across(mean[(a + 1) % 3], (a + 2) % 3) for a in range(3)]) / 2
        slope = np.array([across(np.linalg.norm(curl, axis=0), a) for a in range(3)])
        self.push(strength * self.dt * np.cross(slope, curl, axis=0) /
                  np.sqrt((slope ** 2).sum(axis=0) + 1e-4))

    def corrected(self, before: Field, predicted: Field, ahead: Field, d: Field) -> Field:
        place = (self.numbers + d).T
        depth = np.minimum(place, np.add(self.sides, 1) - place).min(axis=-1).T
        share = np.clip(np.minimum(self.room - 1 - np.abs(d).max(axis=0), depth), 0, 1) / 2
        near = [predicted] + [shifted(predicted, a, by) for a in self.axes for by in (-1, 1)]
        result: Field = predicted + share * (before - ahead)
        return np.clip(result, np.min(near, 0), np.max(near, 0), out=result)

    def advect(self, buoyancy: float, maccormack: bool) -> None:
        mean = self.at_centres()
        d = [self.travel(np.array([self.u[a] if b == a else (mean[b] + shifted(mean[b], a, -1)) / 2
                                   for b in self.axes]), self.room) for a in self.axes]
        u = self.open * [self.read(self.u, a, self.numbers - d[a]) for a in self.axes]
        if maccormack:
            u = np.array([self.corrected(self.u[a], u[a], self.read(u, a, self.numbers + d[a]), d[a])
                          for a in self.axes])
        u[1] += buoyancy * self.dt * (self.temperature + shifted(self.temperature, 1, -1)) / 2
        self.u = u * self.open

    def passes(self, rate: float, parity: int) -> list[float]:
        """The k of each."""
        spread = rate * self.dt / self.h ** 2
        count = math.ceil(spread / (0.24, 0.16)[len(self.axes) - 2])
        count += count % 2 != parity
        return [spread / count] * count

    def rub(self, k: float) -> None:
        for own, u in enumerate(self.u):
            u += k * self.open[own] * sum(
                np.where((a == own) | shifted(self.open[own], a, by), shifted(u, a, by) - u,
                         -2 * u * (shifted(self.room, a, by) == 0))
                for a in self.axes for by in (-1, 1))

    def project(self, source: Field, keys: dict[str, Any]) -> None:
        if self.sealed:  # as a whole, in the scenes that this is given
            source = source - np.trunc(source * 2 ** 20 / self.air.sum()).sum() / 2 ** 20
        demand, p = self.level.residual(source, self.u), np.zeros_like(source)
        if "sweeps" in keys:
            for half in range(2 * keys["sweeps"]):
                parity = (self.numbers.sum(axis=0) + (len(self.axes) == 2)) % 2
                self.level.sweep(demand, p, parity == half % 2)
        else:
            self.level.smooth(demand, p)
            for _ in range(keys["cycles"]):
                self.level.cycle(demand, p)
        self.u += self.level.flow(p)

    def carried(self, values: Field, maccormack: bool) -> Field:
        deep, d = len(self.axes) == 3, self.travel(self.at_centres(), self.room)
        back = self.held(self.numbers - self.travel(self.at_centres(), self.room - 0.25 * deep),
                         0.25 if deep else (0, 0.5), 0.75)
        result: Field = self.air * interpolate(values, back) / np.maximum(
            interpolate(self.room > 0, back), 2 ** -10)
        if maccormack:
            ahead = interpolate(result, self.held(self.numbers + d, 1, 0))
            result = self.air * self.corrected(values, result, ahead, d)
        return result

    def step(self, source: Field, raw: dict[str, float], keys: dict[str, Any]) -> None:
        maccormack = keys["advection"] == "maccormack"
        self.confine(raw["confinement"])
        self.advect(raw["buoyancy"], maccormack)
        for k in self.passes(raw["viscosity"], 0):
            self.rub(k)
        self.project(source, keys)
        self.soot = self.carried(self.soot, maccormack) * math.exp(-raw["soot_decay"] * self.dt)
        heat = self.carried(self.temperature, maccormack)
        for k in self.passes(raw["diffusion"], 1):
            inward = np.array([self.open[a] * (heat - shifted(heat, a, -1)) for a in self.axes])
            heat = heat - k * self.level.residual(0 * heat, inward)
        self.temperature = heat
