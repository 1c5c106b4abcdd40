/* Checks an invocation's loads and stores against the lanes, the push constants and its place. */
#include "conformance/spirv/trace.h"
#include "gpu/shader.h"

static const uint32_t *words_of(const plan *source, size_t bound) {
    return source->lanes[bound].data;
}

void follow_pointer(follower *self, const uint32_t *instruction) {
    const spirv_index *index = self->values.index;
    if (spirv_opcode(*instruction) == SpvOpVariable) {
        const cell_span held = self->values.of[instruction[AT_RESULT]];
        for (uint32_t i = 0; i < held.count; i++)
            held.cells[i].certain = spirv_length(*instruction) > AT_SECOND;
        return;
    }
    address where = self->addresses[instruction[AT_FIRST]];
    uint32_t type = pointee_of(index, instruction[AT_FIRST]);
    for (uint32_t at = AT_SECOND; where.variable && at < spirv_length(*instruction); at++) {
        const cell_span step = self->values.of[instruction[at]];
        const uint32_t length =
            member_count(index, type)
                ? member_count(index, type)
                : INT32_MAX / type_words(index, member_type(index, type, 0)); /* of a lane */
        if (!step.count || !step.cells->certain || step.cells->bits >= length) {
            where.variable = 0;
            break;
        }
        where.offset += member_offset(index, type, step.cells->bits);
        type = member_type(index, type, step.cells->bits);
    }
    self->addresses[instruction[AT_RESULT]] = where;
}

/* The slot that some words lie in; or NULL, if they are in no lane, or past its end. */
static const stage_slot *slot_at(const follower *self, address where, uint32_t count,
                                 size_t *bound) {
    const spirv_index *index = self->values.index;
    if (storage_of(index, where.variable) != SpvStorageClassStorageBuffer)
        return NULL;
    const uint32_t slot =
        decoration_of(index, where.variable, SpvDecorationBinding)[AT_DECORATION_VALUE];
    *bound = self->run->call.lanes[slot];
    const size_t words = lane_bytes(&self->run->before.lanes[*bound]) / sizeof(uint32_t);
    return (size_t)where.offset + count <= words ? &self->run->declared.slots[slot] : NULL;
}

static stored_word *latest_store(const follower *self, size_t bound, uint32_t offset) {
    const uint32_t guess = self->store_at[bound][offset];
    return guess < self->store_count && self->stores[guess].lane == bound &&
                   self->stores[guess].offset == offset
               ? &self->stores[guess]
               : NULL;
}

/* Whether a word of a lane can only have held its first value when it gave `loaded`. */
static bool is_unchanged(const follower *self, const stage_slot *slot, size_t bound,
                         uint32_t offset, uint32_t loaded) {
    if (!lane_set_has(&self->run->written, bound))
        return true;
    return slot->access == ACCESS_UPDATE && !self->cooperates &&
           !latest_store(self, bound, offset) &&
           words_of(&self->run->actual, bound)[offset] != loaded;
}

static bool input_word(const follower *self, address where, uint32_t *word) {
    const spirv_index *index = self->values.index;
    const uint32_t size = self->recorded->group_size, group = self->invocation / size;
    const uint32_t groups[] = {group % GROUPS_PER_ROW, group / GROUPS_PER_ROW, 0};
    const uint32_t *note = decoration_of(index, where.variable, SpvDecorationBuiltIn);
    switch (note ? note[AT_DECORATION_VALUE] : SpvBuiltInMax) {
    case SpvBuiltInWorkgroupId:
        *word = groups[where.offset];
        return true;
    case SpvBuiltInLocalInvocationId:
    case SpvBuiltInLocalInvocationIndex:
        *word = where.offset ? 0 : self->invocation % size;
        return true;
    default:
        return false;
    }
}

/* False if it is not known what the word at that place held. */
static bool word_at(const follower *self, address where, uint32_t loaded, uint32_t *word) {
    const SpvStorageClass storage = storage_of(self->values.index, where.variable);
    if (storage == SpvStorageClassInput)
        return input_word(self, where, word);
    if (storage == SpvStorageClassPushConstant) {
        const push_constants pushed = push_constants_of(self->run->work);
        memcpy(word, (const char *)&pushed + where.offset * sizeof *word, sizeof *word);
        return true;
    }
    size_t bound = 0;
    const stage_slot *slot = slot_at(self, where, 1, &bound);
    if (!slot || !is_unchanged(self, slot, bound, where.offset, loaded))
        return false;
    *word = words_of(&self->run->before, bound)[where.offset];
    return true;
}

static json_t *described_place(const follower *self, address where) {
    size_t bound = 0;
    const stage_slot *slot = slot_at(self, where, 1, &bound);
    if (slot)
        return json_sprintf("word %u of lane_%s", where.offset, slot->name);
    const bool is_input = storage_of(self->values.index, where.variable) == SpvStorageClassInput;
    return json_sprintf("word %u of %s", where.offset,
                        is_input ? "a built-in input" : "the push constants");
}

void follow_load(follower *self, const uint32_t *instruction) {
    const address where = self->addresses[instruction[AT_FIRST]];
    const cell_span result = self->values.of[instruction[AT_RESULT]],
                    local = self->values.of[where.variable];
    bool wrong = false;
    for (uint32_t i = 0; where.variable && i < result.count; i++) {
        /* A wrong value in a local variable may be the store's doing or the load's. */
        if (local.count)
            result.cells[i].certain &= local.cells[where.offset + i].certain;
        cell *expected = &self->expected[i];
        *expected = result.cells[i];
        expected->certain = word_at(self, (address){where.variable, where.offset + i},
                                    result.cells[i].bits, &expected->bits);
        wrong |= cell_contradicts(*expected, result.cells[i].bits);
    }
    if (wrong && self->best.strength < EVIDENCE_LOAD)
        follower_accuse(self, EVIDENCE_LOAD, instruction,
                        json_pack("[o]", described_place(self, where)),
                        (cell_span){self->expected, result.count}, result);
}

static void note_store(follower *self, stored_word stored) {
    stored_word *latest = latest_store(self, stored.lane, stored.offset);
    if (!latest) {
        stored_word *grown = grow(self->stores, self->store_count, sizeof stored, &self->trouble);
        if (!grown)
            return;
        self->stores = grown;
        self->store_at[stored.lane][stored.offset] = (uint32_t)self->store_count;
        latest = &grown[self->store_count++];
    }
    *latest = stored;
}

void follow_store(follower *self, const uint32_t *instruction) {
    const address where = self->addresses[instruction[AT_POINTER]];
    const cell_span value = self->values.of[instruction[AT_STORED]],
                    local = self->values.of[where.variable];
    size_t bound = 0;
    const stage_slot *slot = slot_at(self, where, value.count, &bound);
    for (uint32_t i = 0; i < value.count; i++) {
        if (local.count)
            local.cells[where.offset + i].certain = value.cells[i].certain;
        if (slot)
            note_store(self, (stored_word){instruction, bound, where.offset + i, value.cells[i]});
    }
}

static const char *slot_name_of(const follower *self, size_t bound) {
    size_t slot = 0;
    while (self->run->call.lanes[slot] != bound)
        slot++;
    return self->run->declared.slots[slot].name;
}

/* A store is to blame if its value is the one that `ref` leaves there, and the word is untouched.
 */
void follow_stores_to_end(follower *self) {
    for (size_t i = 0; i < self->store_count && self->best.strength < EVIDENCE_STORE; i++) {
        stored_word stored = self->stores[i];
        cell found = stored.value;
        found.bits = words_of(&self->run->actual, stored.lane)[stored.offset];
        if (!cell_contradicts(stored.value, found.bits) ||
            found.bits != words_of(&self->run->before, stored.lane)[stored.offset] ||
            stored.value.bits != words_of(&self->run->expected, stored.lane)[stored.offset])
            continue;
        follower_accuse(self, EVIDENCE_STORE, stored.instruction,
                        json_pack("[o]", json_sprintf("word %u of lane_%s", stored.offset,
                                                      slot_name_of(self, stored.lane))),
                        (cell_span){&stored.value, 1}, (cell_span){&found, 1});
    }
}
