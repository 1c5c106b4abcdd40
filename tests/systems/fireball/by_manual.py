"""by_manual.py: a fireball's substep, written from the Specification in docs/fireball.md, against
the lanes of `brisance run --npy`. Arrays are indexed [x, y] or [x, y, z], ghosts included."""

import itertools
import json
import math
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from air_by_manual import Air, Field, interpolate

Lanes = dict[str, NDArray[Any]]
H, DT, SEED, SUBSTEP, PARTICLES, RADIUS = 0.25, 0.03125, 7, 6, 300, 0.45
RAW = {"fuel_density": 1, "gas_yield": 9, "burn_rate": 3, "soot_yield": 11, "soot_decay": 0.3,
       "flame_temperature": 2300, "ignition_temperature": 500, "drag": 3, "heat_exchange": 90,
       "diffusion": 0.6, "cooling": 3000, "buoyancy": 0.006, "confinement": 3, "viscosity": 0.05,
       "stirring": 25, "eddy_size": 0.7, "eddy_life": 0.25}
FLAME = RAW["flame_temperature"] - 293
WORD = 0xFFFFFFFF


def scrambled(x: Any) -> Any:
    x = (x ^ x >> 16) * 0x7FEB352D & WORD
    x = (x ^ x >> 15) * 0x846CA68B & WORD
    return x ^ x >> 16


def random_bits(seed: int, element: int, use: int) -> int:
    return int(scrambled(scrambled(scrambled(seed) + use & WORD) ^ element))


def spawn(air: Air, centre: Field, e: int) -> tuple[Field, float]:
    """A particle's position and fineness."""
    at, patch, failed = centre, 0, False
    for k in range(64 if e else 0):
        bits = [random_bits(SEED, e, 3 * k + a) for a in air.axes]
        if not failed:
            octant = (e << len(air.axes)) // PARTICLES
            bits = [b >> 1 | (octant >> a & 1) << 31 for a, b in enumerate(bits)]
        offset = np.array([(b >> 17) - 16384 for b in bits]) / 16384
        tried = centre + offset * RADIUS / H
        if offset @ offset > 1:
            continue
        cell = tuple(tried.astype(int))
        if air.inside[cell] and air.room[cell] > 0:
            at = tried
            for b in bits:
                patch = patch << 2 | b >> 30
            break
        failed = True
    own, shared = random_bits(SEED, e, 193) >> 8, random_bits(SEED, patch, 192) >> 8
    return at, 0.5 + (0.25 * own + 0.75 * shared) / 2 ** 24


def noise(seed: int, q: Field) -> Field:
    corner, s = np.floor(q).astype(np.int64), q - np.floor(q)
    slopes = np.zeros((3, 3, *q.shape[1:]))  # of each component, along each axis
    for ends in itertools.product((0, 1), repeat=len(q)):
        factors = (0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D)
        bits = scrambled(seed + sum((corner[a] + end) * factors[a] for a, end in enumerate(ends))
                         & WORD)
        potential = np.array([bits >> 10 * a & 1023 for a in range(3)]) / 512
        eased = 3 * s ** 2 - 2 * s ** 3
        for along, sign in enumerate(ends):
            weight = (2 * sign - 1) * 6 * s[along] * (1 - s[along])
            for a, end in enumerate(ends):
                if a != along:
                    weight = weight * (eased[a] if end else 1 - eased[a])
            slopes[:, along] += potential * weight
    return np.array([slopes[a - 1, a - 2] - slopes[a - 2, a - 1] for a in range(len(q))])


def stir(air: Air, sets: Field) -> None:
    n = max(round(RAW["eddy_life"] / (2 * DT)), 1)
    d = air.travel(air.at_centres(), air.room)
    gain = np.zeros_like(air.u)
    for j in (0, 1):
        lives, age = divmod(SUBSTEP + j * n, 2 * n)
        upstream = air.held(air.numbers - d, 1, 0)
        sets[j] = (d + [interpolate(plane, upstream) for plane in sets[j]]) * air.air * (age > 0)
        a = 1 - abs(age / n - 1)
        gain += a / math.hypot(a, 1 - a) * noise(
            random_bits(~SEED & WORD, 2 * lives + j, 0),
            (air.numbers - sets[j]) / max(RAW["eddy_size"] / H, 2))
    air.push(gain * RAW["stirring"] * DT * np.clip(air.temperature / (0.4 * FLAME), 0, 1))


def closed(rate: Field) -> Field:
    share: Field = rate / (1 + rate)
    return share


def exchange_and_absorb(air: Air, state: Lanes) -> Field:
    """Returns the source."""
    x, v = state["fireball.position"], state["fireball.velocity"]
    (theta,), (f,), (m, phi) = (state["fireball." + n] for n in ("temperature", "fuel", "traits"))
    cell = tuple(x.astype(int))
    slip = v - [air.read(air.u, a, x - 0.5 * (np.arange(len(x)) != a)[:, None]) for a in air.axes]
    loss = slip * closed(RAW["drag"] * DT * phi * np.linalg.norm(slip, axis=0))
    warming = (air.temperature[cell] - theta) * closed(RAW["heat_exchange"] * DT * phi)
    lit = (f < 1) | (np.maximum(theta, theta + warming) >= RAW["ignition_temperature"] - 293)
    left = np.where(lit, np.maximum(f - RAW["burn_rate"] * DT * phi, 0), f)

    def total(terms: Field) -> Field:
        sums = np.zeros_like(air.temperature)
        np.add.at(sums, cell, np.rint(terms) * air.inside[cell])
        return sums

    ball = RAW["fuel_density"] * math.pi * RADIUS ** 2 * (4 / 3 * RADIUS if len(x) == 3 else 1)
    unit, volume = max(ball / 2 ** 30, ball / PARTICLES / 2 ** 20), H ** len(x)
    inertia = total(m) + 1.2 * volume / unit
    for a in air.axes:
        push = total(m * np.clip(loss[a] / 60, -1, 1))
        air.u[a] += air.open[a] * 60 * (push + np.roll(push, 1, a)) / (
            inertia + np.roll(inertia, 1, a))
    first = air.temperature - 5000 * total(m * np.clip(warming / 5000, -1, 1)) / inertia
    second = first / (1 + RAW["cooling"] * DT / FLAME * np.clip(first / FLAME, 0, 1) ** 3)
    gas = RAW["gas_yield"] * total(np.rint(m * f) - np.rint(m * left)) * unit / volume
    air.temperature = (second + (FLAME - second) * closed(gas)) * air.air
    air.soot = (air.soot + (RAW["soot_yield"] - air.soot) * closed(gas)) * air.air
    v -= loss
    theta += warming
    f[:] = left
    source: Field = np.minimum(gas * H / DT, 1024)
    return source


def move(air: Air, x: Field, v: Field) -> None:
    v *= air.inside[tuple(x.astype(int))]
    for a in air.axes:
        reach, start = 0.99 * air.room[tuple(x.astype(int))], x[a].copy()
        x[a] = np.clip(x[a] + np.clip(v[a] * DT / H, -reach, reach), 0.5, air.sides[a] + 1.5)
        blocked = air.room[tuple(x.astype(int))] == 0
        x[a] = np.where(blocked, np.floor(x[a]) + np.where(x[a] > start, -1 / 64, 65 / 64), x[a])
        v[a] *= ~blocked


def lanes_after(substeps: int, sides: list[int]) -> Lanes:
    subprocess.run(f"brisance run scene.json --steps {substeps} --out out --npy --fps 1 --threads 1"
                   .split(), check=True, capture_output=True)
    lanes = {path.stem: np.atleast_2d(np.load(path)).astype(float)
             for path in Path("out/lanes").glob("*.npy")}
    shape = [side + 2 for side in reversed(sides)]
    for name in ("air.velocity", "air.temperature", "air.soot", "fireball.displacement"):
        lanes[name] = np.array([plane[:math.prod(shape)].reshape(shape).T for plane in lanes[name]])
    return lanes


def compare(name: str, expected: Field, found: Field) -> None:
    error = np.abs(expected - found).max() / np.abs(found).max()
    assert error < 2e-5, f"{name} differs by {error} of its largest value"


def judge(sides: list[int], keys: dict[str, Any]) -> None:
    """A thin wall, which parts coarse cells, stands beside the fuel. A blast throws the fuel at it."""
    axes = len(sides)
    centre, low, high = [1.3, 0.6, 1.1][:axes], [1.5, 0, 0.5][:axes], [1.75, 1.25, 1.75][:axes]
    Path("scene.json").write_text(json.dumps({"version": 2, "seed": SEED, "fireball": {
        "cells": sides, "cell": H, "substep": DT, "raw": RAW, "picture": {"pixels": 16},
        "obstacles": [{"box": {"min": low, "max": high}}],
        "fuel": [{"center": centre, "radius": RADIUS, "particles": PARTICLES, "ignite_at": 0}],
        "blasts": [{"time": (SUBSTEP - 1) * DT, "position": centre, "radius": 2, "strength": 60}],
        **keys}}), encoding="utf-8")
    state, after = lanes_after(SUBSTEP, sides), lanes_after(SUBSTEP + 1, sides)
    centres = (np.indices(sides).T + 0.5) * H
    solid = np.maximum(low - centres, centres - high).max(axis=-1).T < (0.21, 0.37)[axes - 2] * H
    air = Air(solid, keys["open"], H, DT, state["air.velocity"], state["air.temperature"][0],
              state["air.soot"][0])
    compare("fineness", np.array([spawn(air, 1 + np.array(centre) / H, e)[1]
                                  for e in range(PARTICLES)]), state["fireball.traits"][1])
    stir(air, state["fireball.displacement"].reshape(2, *air.u.shape))
    air.step(exchange_and_absorb(air, state), RAW, keys)
    move(air, state["fireball.position"], state["fireball.velocity"])
    state |= {"air.velocity": air.u, "air.temperature": air.temperature, "air.soot": air.soot}
    for name in ("fireball.displacement", "fireball.fuel", "fireball.temperature",
                 "fireball.velocity", "fireball.position", "air.velocity", "air.temperature",
                 "air.soot"):
        compare(f"{name} with {sides} and {keys}", state[name], after[name])


if __name__ == "__main__":
    judge([13, 10, 9], {"open": ["left", "top", "front"], "advection": "maccormack", "cycles": 2})
    judge([13, 10], {"open": ["left", "top"], "advection": "maccormack", "cycles": 2})
    judge([11, 8, 9], {"open": [], "advection": "semi_lagrangian", "solver": "gauss_seidel",
                       "sweeps": 5})
