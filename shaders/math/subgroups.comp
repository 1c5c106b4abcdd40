#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#include "common/prelude.glsl"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_WORDS)
#include "math/words.glsl"

shared uint totals[4];

// Each subgroup's share of the totals. The last is summed by only some of its invocations.
void add_to_totals(uint a, uint b, bool chosen) {
    uint sum = subgroupAdd(a), most = subgroupMax(b);
    uint count = subgroupBallotBitCount(subgroupBallot(chosen));
    if (subgroupElect()) {
        atomicAdd(totals[0], sum);
        atomicMax(totals[1], most);
        atomicAdd(totals[2], count);
    }
    if (chosen) {
        bool first = subgroupElect();
        uint bits = subgroupXor(a);
        if (first)
            atomicXor(totals[3], bits);
    }
}

void main() {
    uint a = own_word(0), b = own_word(1), place = gl_LocalInvocationID.x;
    uint size = gl_SubgroupSize, seat = gl_SubgroupInvocationID;
    bool chosen = (own_word(2) & 48u) != 0u;

    // What the scans and the vote must give, from one shuffle for each invocation.
    uvec4 present = subgroupBallot(true);
    uint sum = 0u, least = ~0u;
    bool all_chosen = true;
    for (uint i = 0u; i < size; i++) {
        uvec3 theirs = subgroupShuffle(uvec3(a, b, chosen), i);
        bool counts = subgroupBallotBitExtract(present, i);
        sum += counts && i <= seat ? theirs.x : 0u;
        least = counts && i < seat ? min(least, theirs.y) : least;
        all_chosen = all_chosen && (!counts || theirs.z != 0u);
    }
    give(4, a + subgroupInclusiveAdd(a) - sum);
    give(5, b + subgroupExclusiveMin(b) - least);
    give(6, uint(chosen) + 2u * uint(subgroupAll(chosen) != all_chosen));

    // Each takes from an invocation of its own choice, and looks that one's operand up.
    uint wanted = b % size;
    uint source = subgroupBallotBitExtract(present, wanted) ? wanted : seat;
    give(7, a + subgroupShuffle(a, source) - word(0, subgroupShuffle(this_element(), source)));

    if (place < 4u)
        totals[place] = 0u;
    barrier();
    add_to_totals(a, b, chosen);
    barrier();
    for (int i = 0; i < 4; i++)
        give(i, totals[i]);
}
