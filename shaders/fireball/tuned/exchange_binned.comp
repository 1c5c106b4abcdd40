// fireball.exchange over particles in order of tile, with their deposits summed in shared memory.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/tuned_layout.h"

STAGE(fireball_params, FIREBALL_EXCHANGE_BINNED)

#include "fireball/particle.glsl"

#define TABLE_ENTRIES 256
#define TABLE_SUMS (FIREBALL_PUSH + 3)
#define SUM_AT(cell, plane) lane_deposit[(plane)*args.grid.stride + (cell)]
#include "common/tuned/table.glsl"

int own_particle, own_entry;

void add_to_deposit(int index, int amount) {
    int plane = int(uint(index) / uint(args.grid.stride));
    table_add(own_entry, index - plane * args.grid.stride, plane, amount);
}

void claim_cell() {
    vec3 position = LOAD3(lane_position, args.stride, own_particle);
    own_entry = 0;
    if (!is_in_world(args.grid, position))
        return;
    ivec3 at = ivec3(position);
    own_entry = (at.x & 15) | (DEEP ? (at.y & 3) | (at.z & 3) << 2 : at.y & 15) << 4;
    table_claim(own_entry, cell_under(args.grid, position));
}

#define ADD_TO(lane, index, amount) add_to_deposit(index, amount)
#define this_element() own_particle
#include "parts/fireball/exchange.comp"
#undef this_element

void main() {
    bool is_live = this_element() < element_count;
    own_particle = is_live ? lane_order[this_element()] : element_count;
    table_clear();
    if (is_live)
        claim_cell();
    barrier();
    fireball_exchange();
    table_flush();
}
