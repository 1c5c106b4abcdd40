/* For stages that work on a list by work groups. A thread takes those that begin in its share. */
#ifndef REF_COMMON_LIST_H
#define REF_COMMON_LIST_H

#include "core/common_stages.h"
#include "ref/stage.h"

INLINE int groups_before(int element) {
    return (element + GROUP_SIZE - 1) / GROUP_SIZE;
}

INLINE int group_end(int group, const list_extent *live) {
    const int end = (group + 1) * GROUP_SIZE;
    return end < (int)live->count ? end : (int)live->count;
}

#endif
