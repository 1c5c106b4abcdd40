// For stages that size a list.
uint groups_before(uint element) {
    return (element + GROUP_SIZE - 1) / GROUP_SIZE;
}

list_extent extent_of(uint count) {
    uint groups = groups_before(count);
    return list_extent(min(groups, GROUPS_PER_ROW), (groups + GROUPS_PER_ROW - 1) / GROUPS_PER_ROW,
                       1u, count);
}
