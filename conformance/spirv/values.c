#include "conformance/spirv/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DESCRIBED = 16 };

static float as_float(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

bool cell_is_definite(cell value) {
    return value.type != CELL_FLOAT || isnormal(as_float(value.bits)) || !(value.bits & INT32_MAX);
}

bool cell_contradicts(cell expected, uint32_t actual) {
    return expected.certain && cell_is_definite(expected) && expected.bits != actual &&
           (expected.type != CELL_FLOAT || ((expected.bits | actual) & INT32_MAX));
}

static void describe_cell(text *words, cell value) {
    if (value.type == CELL_BOOL)
        text_add(words, "%s", value.bits ? "true" : "false");
    else if (value.type == CELL_FLOAT)
        text_add(words, "%.9g (0x%08x)", (double)as_float(value.bits), value.bits);
    else if (value.type == CELL_INT)
        text_add(words, "%d (0x%08x)", (int32_t)value.bits, value.bits);
    else
        text_add(words, "%u (0x%08x)", value.bits, value.bits);
}

void cells_describe(text *words, cell_span value) {
    text_add(words, "%s", value.count == 1 ? "" : "{");
    for (uint32_t i = 0; i < value.count && i < MOST_DESCRIBED; i++) {
        text_add(words, "%s", i ? ", " : "");
        describe_cell(words, value.cells[i]);
    }
    text_add(words, "%s%s", value.count > MOST_DESCRIBED ? ", ..." : "",
             value.count == 1 ? "" : "}");
}

/* Returns the cell after the last. */
static cell *give_types(const spirv_index *index, uint32_t type, cell *next) {
    const SpvOp kind = defined_by(index, type);
    if (kind == SpvOpTypeInt)
        next++->type = index->definitions[type][AT_SIGNEDNESS] ? CELL_INT : CELL_UINT;
    else if (kind == SpvOpTypeFloat || kind == SpvOpTypeBool)
        next++->type = kind == SpvOpTypeFloat ? CELL_FLOAT : CELL_BOOL;
    for (uint32_t i = 0; i < member_count(index, type); i++)
        next = give_types(index, member_type(index, type, i), next);
    return next;
}

static uint32_t held_type(const spirv_index *index, uint32_t id) {
    return defined_by(index, id) == SpvOpVariable &&
                   storage_of(index, id) == SpvStorageClassFunction
               ? pointee_of(index, id)
               : type_of(index, id);
}

static void set_constant(const value_table *table, const uint32_t *instruction) {
    const SpvOp opcode = spirv_opcode(*instruction);
    const cell_span value = table->of[result_of(instruction)];
    if (!value.count || opcode < SpvOpConstantTrue || opcode > SpvOpConstantNull)
        return;
    if (opcode == SpvOpConstantComposite) {
        values_recompute(table, instruction, value.cells);
        return;
    }
    for (cell *part = value.cells; part < value.cells + value.count; part++) {
        part->bits = opcode == SpvOpConstant ? instruction[AT_FIRST] : opcode == SpvOpConstantTrue;
        part->certain = cell_is_definite(*part);
    }
}

bool values_open(value_table *table, const spirv_index *index, failure *why) {
    size_t total = 1;
    for (uint32_t id = 1; id < index->bound; id++)
        total += type_words(index, held_type(index, id));
    *table = (value_table){index, allocate(index->bound, sizeof *table->of, why),
                           allocate(total, sizeof(cell), why), .longest = 1};
    if (!table->of || !table->storage)
        return false;
    cell *next = table->storage;
    for (uint32_t id = 1; id < index->bound; id++) {
        const uint32_t count = type_words(index, held_type(index, id));
        table->of[id] = (cell_span){next, count};
        table->longest = count > table->longest ? count : table->longest;
        next = count ? give_types(index, held_type(index, id), next) : next;
    }
    const spirv_module head = {index->module.words, index->code};
    FOR_EACH_INSTRUCTION (at, head)
        set_constant(table, head.words + at);
    return true;
}

void values_close(value_table *table) {
    free(table->of);
    free(table->storage);
}
