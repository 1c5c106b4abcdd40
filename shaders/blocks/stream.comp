// Lattice Boltzmann streaming and bounce-back.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_STREAM)
#include "blocks/lattice.glsl"
#include "blocks/map.glsl"
#include "blocks/tally.glsl"

// The factor on a bounced population at which a wave that comes head on leaves the block the same
// share of its energy as a ray would. The edge of the map has no hardness, and reflects nothing.
float echo_of(uint blast_hardness, uint block_hardness) {
    float wave = lesser(
        root(float(int(block_hardness)) * reciprocal(float(int(blast_hardness + block_hardness)))),
        1.0);
    float stiff = 1.0 + wave, soft = ROOT_OF_THREE * (1.0 - wave);
    return lesser((stiff - soft) * reciprocal(stiff + soft), 1.0);
}

// What closes a link.
struct closure {
    int block; // the cell that is harmed, or -1
    float echo;
};

closure closure_at(int x, int y, int link) {
    int to_x = x + link_x[link], to_y = y + link_y[link];
    if (is_pinched(x, y, link))
        return closure(-1, 1.0);
    int block = is_on_map(to_x, to_y) ? to_y * args.width + to_x : -1;
    return closure(block, echo_of(lane_fields[FIELD(MODEL_LATTICE, FIELD_HARDNESS)],
                                  block < 0 ? 0 : lane_hardness[block]));
}

void add_push(uint sides, int link, uint energy) {
    if (link_x[link] != 0)
        add_to_tally(sides + (link_x[link] > 0 ? LINK_RIGHT : LINK_LEFT), energy);
    if (link_y[link] != 0)
        add_to_tally(sides + (link_y[link] > 0 ? LINK_DOWN : LINK_UP), energy);
}

// What comes back of a population that leaves by a closed link.
float bounced(closure wall, int link, float leaving) {
    if (wall.block >= 0) {
        float energy = lesser(leaving * leaving * (link < SIDES ? 9.0 : 36.0), MOST_BLOW);
        uint taken = int(energy * (1.0 - wall.echo * wall.echo));
        atomicAdd(lane_load[wall.block], taken);
        add_push(ENTRY_PUSH, link, int(energy));
        add_push(ENTRY_RECOIL, link, int(energy) - taken);
    }
    return canonical(wall.echo * leaving);
}

void main() {
    int cell = this_element(), x = cell % args.width, y = cell / args.width;
    if (!is_empty(x, y) || cell >= lane_lattice_cells[0].count)
        return;
    float moving[LINKS];
    int next[LINKS]; // -1 where the link is closed
    for (int link = 0; link < LINKS; link++) {
        int to_x = x + link_x[link], to_y = y + link_y[link];
        next[link] =
            is_empty(to_x, to_y) && !is_pinched(x, y, link) ? to_y * args.width + to_x : -1;
        moving[link ^ 1] = next[link] >= 0
                               ? population(link, next[link])
                               : bounced(closure_at(x, y, link), link, population(link ^ 1, cell));
    }
    relax(cell, moving);
    for (int link = 0; link < LINKS; link++)
        if (next[link] >= 0)
            set_population(link, next[link], moving[link]);
        else
            set_population(link ^ 1, cell, bounced(closure_at(x, y, link), link, moving[link]));
}
