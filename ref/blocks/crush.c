/* Pressure damage. Pressure in a block is damage, and what the block cannot take stays in the cell.
 */
#include "ref/blocks/map.h"

REF_STAGE(blocks, crush, 16384) {
    const uint fall = WHOLE - lane->fields[FIELD(MODEL_PRESSURE, FIELD_KEEP)];
    const bool ends = lane->fields[FIELD(MODEL_PRESSURE, FIELD_UNTIL)] == work.substep + 1;
    uint all_damage = 0, air = 0, cutoff = 0;
    for (int cell = work.begin; cell < work.end; cell++) {
        const uint damage = least_of(lane->pressed[cell], lane->health[cell]);
        const uint lost = fixed_part(lane->pressed[cell] - damage, fall);
        const uint left = lane->pressed[cell] - damage - lost;
        lane->health[cell] -= damage;
        lane->pressure[cell] = ends ? 0 : left;
        all_damage += damage;
        air += lost;
        cutoff += ends ? left : 0;
    }
    lane->tally[ENTRY_DAMAGE] += all_damage;
    lane->tally[ENTRY_AIR] += air;
    lane->tally[ENTRY_CUTOFF] += cutoff;
}
