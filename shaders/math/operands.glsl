// The twin of ref/math/operands.h. Include it after STAGE().

uint word(int operand, int element) {
    return lane_operands[args.offsets[operand] + element];
}

float number(int operand, int element) {
    return uintBitsToFloat(word(operand, element));
}
