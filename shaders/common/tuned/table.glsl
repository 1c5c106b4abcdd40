// A work group's sums, kept in shared memory until each can go to its lane as one atomic. The table
// has TABLE_ENTRIES entries of TABLE_SUMS sums, and SUM_AT(key, sum) is a sum's place in its lane.
//
// Every invocation calls table_clear(), claims its keys, and passes a barrier before it adds. Where
// two keys claim one entry the larger keeps it, and the other's adds go straight to the lane.
shared int table_keys[TABLE_ENTRIES];
shared int table_sums[TABLE_SUMS * TABLE_ENTRIES];

void table_clear() {
    for (uint entry = gl_LocalInvocationID.x; entry < TABLE_ENTRIES; entry += GROUP_SIZE) {
        table_keys[entry] = -1;
        for (int sum = 0; sum < TABLE_SUMS; sum++)
            table_sums[sum * TABLE_ENTRIES + entry] = 0;
    }
    barrier();
}

void table_claim(int entry, int key) {
    atomicMax(table_keys[entry], key);
}

void table_add(int entry, int key, int sum, int amount) {
    if (table_keys[entry] == key)
        atomicAdd(table_sums[sum * TABLE_ENTRIES + entry], amount);
    else if (amount != 0)
        atomicAdd(SUM_AT(key, sum), amount);
}

void table_flush() {
    barrier();
    for (uint entry = gl_LocalInvocationID.x; entry < TABLE_ENTRIES; entry += GROUP_SIZE) {
        int key = table_keys[entry];
        for (int sum = 0; key >= 0 && sum < TABLE_SUMS; sum++) {
            int total = table_sums[sum * TABLE_ENTRIES + entry];
            if (total != 0)
                atomicAdd(SUM_AT(key, sum), total);
        }
    }
}
