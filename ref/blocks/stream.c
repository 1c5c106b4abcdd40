/* Lattice Boltzmann streaming and bounce-back. The second lattice step fetches from the neighbours
 * and delivers to them. On a closed link, the populations of both steps bounce back, less what the
 * block takes. */
#include "ref/blocks/lattice.h"

enum { RUN = 64 }; /* cells that are checked for blocks together */

/* The factor on a bounced population at which a wave that comes head on leaves the block the same
 * share of its energy as a ray would. The edge of the map has no hardness, and reflects nothing. */
INLINE float echo_of(uint blast_hardness, uint block_hardness) {
    const float wave = lesser(root((float)(int)block_hardness *
                                   reciprocal((float)(int)(blast_hardness + block_hardness))),
                              1.0f);
    const float stiff = 1.0f + wave, soft = ROOT_OF_THREE * (1.0f - wave);
    return lesser((stiff - soft) * reciprocal(stiff + soft), 1.0f);
}

/* What closes a link. */
typedef struct {
    int block; /* the cell that is harmed, or -1 */
    float echo;
} closure;

INLINE closure closure_at(const blocks_stream_lanes *lane, const blocks_params *args, int x, int y,
                          int link) {
    const int to_x = x + link_x(link), to_y = y + link_y(link);
    if (is_pinched(lane->health, args, x, y, link))
        return (closure){-1, 1.0f};
    const int block = is_on_map(args, to_x, to_y) ? to_y * args->width + to_x : -1;
    return (closure){block, echo_of(lane->fields[FIELD(MODEL_LATTICE, FIELD_HARDNESS)],
                                    block < 0 ? 0 : lane->hardness[block])};
}

INLINE void add_push(uint *sides, int link, uint energy) {
    if (link_x(link) != 0)
        sides[link_x(link) > 0 ? LINK_RIGHT : LINK_LEFT] += energy;
    if (link_y(link) != 0)
        sides[link_y(link) > 0 ? LINK_DOWN : LINK_UP] += energy;
}

/* What comes back of a population that leaves by a closed link. */
INLINE float bounced(const blocks_stream_lanes *lane, closure wall, int link, float leaving) {
    if (wall.block >= 0) {
        const float energy = lesser(leaving * leaving * (link < SIDES ? 9.0f : 36.0f), MOST_BLOW);
        const uint taken = (uint)(int)(energy * (1.0f - wall.echo * wall.echo));
        if (taken != 0)
            atomic_add(&lane->load[wall.block], taken);
        add_push(&lane->tally[ENTRY_PUSH], link, (uint)(int)energy);
        add_push(&lane->tally[ENTRY_RECOIL], link, (uint)(int)energy - taken);
    }
    return canonical(wall.echo * leaving);
}

INLINE void step_near_blocks(const blocks_stream_lanes *lane, const blocks_params *args,
                             const lattice *air, int x, int y) {
    const int cell = y * args->width + x;
    float moving[LINKS], *home[LINKS];
    closure walls[LINKS];
    bool open[LINKS];
    UNROLL
    for (int link = 0; link < LINKS; link++) {
        const int to_x = x + link_x(link), to_y = y + link_y(link);
        open[link] =
            is_empty(lane->health, args, to_x, to_y) && !is_pinched(lane->health, args, x, y, link);
        home[link] = open[link] ? &air->moving[link][to_y * args->width + to_x]
                                : &air->moving[link ^ 1][cell];
        walls[link] = open[link] ? (closure){0} : closure_at(lane, args, x, y, link);
        moving[link ^ 1] = open[link] ? *home[link] : bounced(lane, walls[link], link, *home[link]);
    }
    relax(air, cell, moving);
    UNROLL
    for (int link = 0; link < LINKS; link++)
        *home[link] = open[link] ? moving[link] : bounced(lane, walls[link], link, moving[link]);
}

/* Whether a run of cells in a row, and all their neighbours, are empty cells of the map. */
INLINE bool is_clear(const uint *health, const blocks_params *args, int x, int y, int length) {
    if (!is_on_map(args, x - 1, y - 1) || !is_on_map(args, x + length, y + 1))
        return false;
    const int first = y * args->width + x;
    uint any = 0;
    for (int cell = first - 1; cell <= first + length; cell++)
        any |= health[cell - args->width] | health[cell] | health[cell + args->width];
    return any == 0;
}

REF_STAGE(blocks, stream, 2048) {
    const lattice air = lattice_of(args, lane->fields, lane->still, lane->straight, lane->diagonal);
    float *homes[LINKS];
    for (int link = 0; link < LINKS; link++)
        homes[link ^ 1] = air.moving[link] + (link_y(link) * args->width + link_x(link));
    for (int first = work.begin, length = 0; first < work.end; first += length) {
        const int x = first % args->width, y = first / args->width;
        /* A row's first and last cells are runs of their own. */
        const uint inner = x == 0 || x == args->width - 1 ? 1 : (uint)(args->width - 1 - x);
        length = (int)least_of(least_of(inner, RUN), (uint)(work.end - first));
        if (is_clear(lane->health, args, x, y, length)) {
            SIMD
            for (int cell = first; cell < first + length; cell++)
                step_in_place(&air, homes, cell);
            continue;
        }
        for (int i = 0; i < length; i++)
            if (lane->health[first + i] == 0)
                step_near_blocks(lane, args, &air, x + i, y);
    }
}
