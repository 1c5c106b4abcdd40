"""seeds.py schem|vox CORPUS: adds small worlds with all that the readers keep: entities and biomes
in each version of a schematic, and scene graphs whose models and nodes are shared."""

import gzip
import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "systems" / "crater"))

import schem_judge
import vox_judge

name, corpus = sys.argv[1], Path(sys.argv[2])
dice = random.Random(1)
for form in range(3):
    (corpus / f"made{form}").write_bytes(
        vox_judge.make(dice, form, longest=3) if name == "vox"
        else gzip.decompress(schem_judge.make(dice, form + 1, longest=3)))
