#include "common/list.glsl"

// The extent of the list of rays, with those just born.
list_extent grown(uint count, uint born) {
    if (count + born > args.capacity)
        REPORT_FAULT(args.overflow);
    return extent_of(min(count + born, args.capacity));
}
