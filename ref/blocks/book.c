/* Energy accounting. Closes the substep: counts the split rays in, adds the tally to the ledger,
 * and ends a field. */
#include "ref/blocks/ray.h"

REF_STAGE(blocks, book, 1) {
    *lane->live = grown(args, lane->live->count, lane->born->count, lane->faults, work.substep);
    for (size_t entry = 0; entry < ENTRY_COUNT; entry++) {
        lane->ledger[2 * entry] += lane->tally[entry];
        lane->ledger[2 * entry + 1] += lane->ledger[2 * entry] < lane->tally[entry];
        lane->tally[entry] = 0;
    }
    for (uint model = MODEL_PRESSURE; model <= MODEL_LATTICE; model++)
        if (lane->fields[FIELD(model, FIELD_UNTIL)] == work.substep + 1)
            for (uint word = 0; word < FIELD_WORDS; word++)
                lane->fields[FIELD(model, word)] = 0;
}
