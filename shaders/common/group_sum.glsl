shared uint sums[GROUP_SIZE];

// The sum of `value` over the invocations before this one, all of which must call it. By Hillis and
// Steele's scan: each round adds the sum from twice as far back.
uint sum_before(uint value) {
    uint own = gl_LocalInvocationID.x, sum = value;
    for (uint reach = 1; reach < GROUP_SIZE; reach <<= 1) {
        sums[own] = sum;
        barrier();
        sum += own >= reach ? sums[own - reach] : 0;
        barrier();
    }
    return sum - value;
}
