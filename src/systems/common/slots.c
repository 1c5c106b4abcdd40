#include "systems/common/slots.h"

bool slots_claim(const slot_table *slots, uint32_t *slot, failure *why) {
    for (*slot = 0; *slot < slots->count; ++*slot)
        if (slots->status_of(slots->context, *slot).free)
            return true;
    return FAIL(why, FAILURE_INPUT,
                "spawn: no room for another %s; remove one, or raise %s from %d", slots->noun,
                slots->spare_key, slots->spare);
}

/* Most systems number an object by its slot, plus the count for each that the slot has held. */
bool slots_find(const slot_table *slots, const command *given, uint32_t *slot, failure *why) {
    for (uint32_t tried = 0; tried < slots->count; tried++) {
        *slot = (given->object % slots->count + tried) % slots->count;
        const slot_status found = slots->status_of(slots->context, *slot);
        if (found.live && found.number == given->object)
            return true;
    }
    return FAIL(why, FAILURE_INPUT, "%s: there is no %s %u, or it has been removed",
                command_names[given->kind], slots->noun, given->object);
}
