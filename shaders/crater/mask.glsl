// With solid.glsl, the twin of ref/crater/mask.h.

#define BRICK_ROW 0xffu

ivec3 word_start(int word) {
    int row = word / args.extent.x;
    return ivec3((args.low.x + word % args.extent.x) * GROUND_WORD_BITS,
                 args.low.y + row / args.extent.z, args.low.z + row % args.extent.z);
}
