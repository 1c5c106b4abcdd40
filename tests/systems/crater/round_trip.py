"""round_trip.py FILE|schem|vox...: takes worlds through `brisance run --out`, and judges what comes
back. A format's name stands for seeded random files of it. The blast is an Mk0, whose crater is the
ball d² < R², so what must go is known without the product."""

import itertools
import json
import random
import subprocess
import sys
from pathlib import Path

import schem_judge
import vox_judge
from schem_judge import Place, Schematic


def run(file: bytes, suffix: str, keys: dict[str, object]) -> bytes:
    Path("given" + suffix).write_bytes(file)
    scene = {"crater": {"world": {"file": "given" + suffix}, "max_radius": 0, **keys}}
    Path("scene.json").write_text(json.dumps(scene), encoding="utf-8")
    subprocess.run("brisance run scene.json --out out --fps 1 --quality 0 --threads 1".split(),
                   check=True, stdout=subprocess.DEVNULL)
    return Path("out/world" + suffix).read_bytes()


def judge(file: bytes, suffix: str, dice: random.Random) -> None:
    is_vox = suffix == ".vox"
    check = vox_judge.check if is_vox else schem_judge.check
    size = vox_judge.Vox(file).size if is_vox else Schematic(file).size
    check(file, run(file, suffix, {}), set(), set())

    burst = [dice.randint(side // 3, side // 2) for side in size]
    radius = max(size) // 3 + 1
    gone = {at for at in schem_judge.places_in(size)
            if sum((a - b) ** 2 for a, b in zip(at, burst)) < radius ** 2}
    keys: dict[str, object] = {"blasts": [{"position": burst, "radius": radius, "algorithm": "mk0"}]}
    check(file, run(file, suffix, keys), gone, set())

    added: set[Place] = set(itertools.product(*(range(a, side) for a, side in zip(burst, size))))
    keys["boxes"] = [{"min": burst, "max": size, "block": "sand" if is_vox else "gold_block"}]
    check(file, run(file, suffix, keys), gone, added)

    if not is_vox:
        version = 2 if Schematic(file).version == 3 else 3
        converted = Schematic(run(file, suffix, {"schem_version": version}))
        assert converted.version == version and "DataVersion" in converted.top
        assert schem_judge.meaning(converted) == schem_judge.meaning(Schematic(file))


def main() -> None:
    dice = random.Random(1)
    for name in sys.argv[1:]:
        if name == "schem":
            for version in (1, 2, 3):
                judge(schem_judge.make(dice, version), ".schem", dice)
        elif name == "vox":
            for form in (0, 1, 2):
                judge(vox_judge.make(dice, form), ".vox", dice)
        else:
            judge(Path(name).read_bytes(), Path(name).suffix, dice)


if __name__ == "__main__":
    main()
