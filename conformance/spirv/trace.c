#include "conformance/spirv/trace.h"

#include <stdlib.h>

enum { AT_ARGUMENTS = 5, AT_DEFAULT = 2, AT_CASES = 3, DEEPEST_CALL = 64 };

static json_t *described(cell_span value) {
    text words = {0};
    cells_describe(&words, value);
    json_t *result = json_string(words.data ? words.data : "");
    free(words.data);
    return result;
}

static void accuse(follower *self, evidence strength, const uint32_t *instruction, json_t *operands,
                   json_t *expected, json_t *actual) {
    const uint32_t id = result_of(instruction) ? result_of(instruction) : instruction[AT_POINTER];
    json_t *json =
        json_pack("{ss sI so so so sI sI}", "opcode", instruction_name(instruction), "id",
                  (json_int_t)id, "operands", operands, "expected", expected, "actual", actual,
                  "work_group", (json_int_t)(self->invocation / self->recorded->group_size),
                  "invocation", (json_int_t)(self->invocation % self->recorded->group_size));
    if (json && strength > self->best.strength) {
        json_decref(self->best.json);
        self->best = (wrong_instruction){strength, id, json_incref(json)};
    }
    json_decref(json);
}

void follower_accuse(follower *self, evidence strength, const uint32_t *instruction,
                     json_t *operands, cell_span expected, cell_span actual) {
    accuse(self, strength, instruction, operands, described(expected), described(actual));
}

static json_t *operands_of(const follower *self, const uint32_t *instruction) {
    const SpvOp opcode = spirv_opcode(*instruction);
    uint32_t literals = spirv_length(*instruction);
    if (opcode == SpvOpCompositeExtract)
        literals = AT_SECOND;
    if (opcode == SpvOpCompositeInsert || opcode == SpvOpVectorShuffle)
        literals = AT_THIRD;
    json_t *operands = json_array();
    for (uint32_t at = opcode == SpvOpExtInst ? AT_ARGUMENTS : AT_FIRST;
         at < spirv_length(*instruction); at++)
        json_array_append_new(operands, at < literals ? described(self->values.of[instruction[at]])
                                                      : json_sprintf("%u", instruction[at]));
    return operands;
}

static bool is_checked(const follower *self, const uint32_t *instruction) {
    return instruction >= self->recorded->begin && instruction < self->recorded->end;
}

static bool is_going(const follower *self) {
    return self->best.strength < EVIDENCE_COMPUTATION && !self->trouble.code;
}

/* Takes a result from the trace. With `expected`, true if it is wrong. */
static bool take(follower *self, cell_span result, const cell *expected) {
    bool wrong = false;
    for (uint32_t i = 0; i < result.count; i++) {
        const bool traced = self->next < self->end;
        cell *own = &result.cells[i];
        own->bits = traced ? *self->next++ : 0;
        own->certain = traced && cell_is_definite(*own) && (!expected || expected[i].certain);
        wrong |= traced && expected && cell_contradicts(expected[i], own->bits);
    }
    return wrong;
}

static void follow_result(follower *self, const uint32_t *instruction) {
    const cell_span result = self->values.of[instruction[AT_RESULT]];
    const bool has_rule = is_checked(self, instruction) &&
                          values_recompute(&self->values, instruction, self->expected);
    if (!take(self, result, has_rule ? self->expected : NULL))
        return;
    for (uint32_t i = 0; i < result.count; i++)
        self->expected[i].type = result.cells[i].type;
    follower_accuse(self, EVIDENCE_COMPUTATION, instruction, operands_of(self, instruction),
                    (cell_span){self->expected, result.count}, result);
}

static cell_span incoming_span(const follower *self, uint32_t id) {
    const cell_span own = self->values.of[id];
    return (cell_span){self->incoming + (own.cells - self->values.storage), own.count};
}

static void follow_phi(follower *self, const uint32_t *phi, uint32_t from) {
    const cell_span result = incoming_span(self, phi[AT_RESULT]);
    cell_span source = {0};
    for (uint32_t at = AT_FIRST; is_checked(self, phi) && at < spirv_length(*phi); at += 2)
        if (phi[at + 1] == from)
            source = self->values.of[phi[at]];
    if (take(self, result, source.cells))
        follower_accuse(self, EVIDENCE_COMPUTATION, phi,
                        json_pack("[oo]", described(source), json_sprintf("from %%%u", from)),
                        source, result);
}

/* Returns the instruction after the phis. */
static const uint32_t *follow_phis(follower *self, const uint32_t *first, uint32_t from) {
    const uint32_t *end = first;
    for (; spirv_opcode(*end) == SpvOpPhi; end += spirv_length(*end))
        if (self->recorded->recorded[end[AT_RESULT]])
            follow_phi(self, end, from);
    for (; first < end; first += spirv_length(*first)) {
        const cell_span result = incoming_span(self, first[AT_RESULT]);
        memcpy(self->values.of[first[AT_RESULT]].cells, result.cells, result.count * sizeof(cell));
    }
    return end;
}

static void follow_branch(follower *self, const uint32_t *branch, uint32_t taken) {
    const SpvOp opcode = spirv_opcode(*branch);
    if (opcode == SpvOpBranch || !is_checked(self, branch))
        return;
    const cell_span condition = self->values.of[branch[AT_CONDITION]];
    if (!condition.count || !condition.cells->certain)
        return;
    uint32_t due = branch[AT_DEFAULT];
    if (opcode == SpvOpBranchConditional)
        due = branch[condition.cells->bits ? AT_IF_TRUE : AT_IF_FALSE];
    for (uint32_t at = AT_CASES; opcode == SpvOpSwitch && at < spirv_length(*branch); at += 2)
        due = branch[at] == condition.cells->bits ? branch[at + 1] : due;
    if (due != taken)
        accuse(self, EVIDENCE_COMPUTATION, branch, json_pack("[o]", described(condition)),
               json_sprintf("a branch to %%%u", due), json_sprintf("a branch to %%%u", taken));
}

/* The next word of the trace, if it is a label; else 0. */
static uint32_t take_label(follower *self) {
    if (self->next == self->end || defined_by(self->values.index, *self->next) != SpvOpLabel)
        return 0;
    return *self->next++;
}

static bool follow_function(follower *self, uint32_t function, int depth);

/* False where the trace ends. */
static bool follow_instruction(follower *self, const uint32_t *instruction, int depth) {
    const SpvOp opcode = spirv_opcode(*instruction);
    if (opcode == SpvOpFunctionCall && !follow_function(self, instruction[AT_FIRST], depth + 1))
        return false;
    if (self->recorded->recorded[result_of(instruction)]) {
        if (self->values.of[instruction[AT_RESULT]].count > (size_t)(self->end - self->next))
            return false;
        follow_result(self, instruction);
    }
    if (!self->checks_memory)
        return true;
    if (opcode == SpvOpLoad)
        follow_load(self, instruction);
    else if (opcode == SpvOpStore)
        follow_store(self, instruction);
    else if (opcode == SpvOpAccessChain || opcode == SpvOpVariable)
        follow_pointer(self, instruction);
    return true;
}

/* True if it came to a return. */
static bool follow_function(follower *self, uint32_t function, int depth) {
    const spirv_index *index = self->values.index;
    const uint32_t *at = index->definitions[function];
    for (; spirv_opcode(*at) != SpvOpLabel; at += spirv_length(*at))
        if (self->recorded->recorded[result_of(at)])
            take(self, self->values.of[at[AT_RESULT]], NULL);
    uint32_t from = 0, block = take_label(self);
    while (block && depth < DEEPEST_CALL) {
        at = index->definitions[block];
        for (at = follow_phis(self, at + spirv_length(*at), from); !ends_block(spirv_opcode(*at));
             at += spirv_length(*at))
            if (!is_going(self) || !follow_instruction(self, at, depth))
                return false;
        if (spirv_opcode(*at) == SpvOpLoopMerge || spirv_opcode(*at) == SpvOpSelectionMerge)
            at += spirv_length(*at);
        if (spirv_opcode(*at) > SpvOpSwitch)
            return true;
        from = block;
        block = take_label(self);
        if (block)
            follow_branch(self, at, block);
    }
    return false;
}

bool follower_take(follower *self, uint32_t invocation, const uint32_t *words, size_t count,
                   failure *why) {
    self->invocation = invocation;
    self->next = words;
    self->end = words + count;
    self->store_count = 0;
    if (follow_function(self, self->values.index->entry, 0))
        follow_stores_to_end(self);
    if (self->trouble.code)
        *why = self->trouble;
    return !self->trouble.code;
}

bool follower_open(follower *self, const recording_plan *recorded, const isolated_dispatch *run,
                   failure *why) {
    const spirv_index *index = recorded->index;
    const size_t traced = (size_t)(recorded->end - recorded->begin);
    *self = (follower){recorded, run, .checks_memory = traced == index->module.count - index->code,
                       .cooperates = invocations_cooperate(index)};
    if (!values_open(&self->values, index, why))
        return false;
    const cell_span last = self->values.of[index->bound - 1];
    const size_t cells = (size_t)(last.cells - self->values.storage) + last.count;
    self->addresses = allocate(index->bound, sizeof *self->addresses, why);
    self->expected = allocate(self->values.longest, sizeof(cell), why);
    self->incoming = allocate(cells, sizeof(cell), why);
    bool good = self->addresses && self->expected && self->incoming;
    for (size_t i = 0; good && i < run->before.lane_count; i++) {
        self->store_at[i] = allocate(lane_bytes(&run->before.lanes[i]), 1, why);
        good = self->store_at[i] != NULL;
    }
    for (uint32_t id = 1; good && id < index->bound; id++)
        if (defined_by(index, id) == SpvOpVariable)
            self->addresses[id].variable = id;
    if (good)
        memcpy(self->incoming, self->values.storage, cells * sizeof(cell));
    return good;
}

void follower_close(follower *self) {
    values_close(&self->values);
    for (size_t i = 0; i < COUNT_OF(self->store_at); i++)
        free(self->store_at[i]);
    json_decref(self->best.json);
    free(self->addresses);
    free(self->expected);
    free(self->incoming);
    free(self->stores);
}
