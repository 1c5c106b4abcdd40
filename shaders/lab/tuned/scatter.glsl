// lab.scatter into SCATTERED_GRID, by way of a table of the work group's nodes (Gao et al., "GPU
// Optimization of Material Point Methods", 2018). The includer sets `own_particle`.
#define TABLE_ENTRIES 512
#define TABLE_SUMS LAB_SUMS
#define SUM_AT(node, sum) SCATTERED_GRID[LAB_SUMS * (node) + (sum)]
#include "common/tuned/table.glsl"

// Entries from one row of nodes to the next. No two nodes share an entry within 48 by 9, or 8
// by 58.
#define TABLE_PITCH 55

int first_node, first_entry; // of this particle's nine

int entry_at(int row, int column) {
    return (first_entry + row * TABLE_PITCH + column) & (TABLE_ENTRIES - 1);
}

void claim_nodes() {
    vec2 position = confined(args, LOAD2(lane_position, args.stride, own_particle));
    int column = spline_at(position.x).node, row = spline_at(position.y).node;
    first_node = row * args.node_pitch + column;
    first_entry = row * TABLE_PITCH + column;
    for (int k = 0; k < 9; k++)
        table_claim(entry_at(k / 3, k % 3), first_node + k / 3 * args.node_pitch + k % 3);
}

void add_to_node(int index, int amount) {
    int node = index >> 2, past = node - first_node;
    int row = int(past >= args.node_pitch) + int(past >= 2 * args.node_pitch);
    table_add(entry_at(row, past - row * args.node_pitch), node, index & 3, amount);
}

#define ADD_TO(lane, index, amount) add_to_node(index, amount)
#include "parts/lab/scatter.comp"

// Every invocation of the work group must call it.
void scatter_by_table() {
    table_clear();
    if (EXISTS(own_particle))
        claim_nodes();
    barrier();
    lab_scatter();
    table_flush();
}
