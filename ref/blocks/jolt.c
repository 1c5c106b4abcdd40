/* Lattice damage and sources. A cell's load is damage. What its block cannot take, or all of it in
 * an empty cell, becomes still air of that energy. When the field's time is up, the air is stilled
 * instead. */
#include "ref/blocks/lattice.h"

INLINE void add_density(const lattice *air, int cell, float kept, float density) {
    air->still[cell] = canonical(kept * air->still[cell] + WEIGHT_STILL * density);
    for (int link = 0; link < LINKS; link++)
        air->moving[link][cell] =
            canonical(kept * air->moving[link][cell] + weight_of(link) * density);
}

REF_STAGE(blocks, jolt, 32768) {
    const lattice air = lattice_of(args, lane->fields, lane->still, lane->straight, lane->diagonal);
    const bool ends = lane->fields[FIELD(MODEL_LATTICE, FIELD_UNTIL)] == work.substep + 1;
    for (int cell = work.begin; cell < work.end; cell++) {
        const uint load = lane->load[cell];
        if (load == 0 && !ends)
            continue;
        const uint damage = least_of(load, lane->health[cell]);
        lane->health[cell] -= damage;
        lane->load[cell] = 0;
        lane->tally[ENTRY_LATTICE_DAMAGE] += damage;
        if (ends)
            add_density(&air, cell, 0.0f, 0.0f);
        else if (load > damage)
            add_density(&air, cell, 1.0f, root(float_of_energy(load - damage)));
    }
}
