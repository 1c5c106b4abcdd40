void add_to_tally(uint entry, uint amount) {
    if (amount != 0)
        atomicAdd(lane_tally[entry], amount);
}
