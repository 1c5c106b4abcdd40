// The twin of ref/math/words.h. Include it after STAGE().
#include "math/operands.glsl"

void give(int result, uint value) {
    lane_words[result * PLANE_STRIDE(element_count) + this_element()] = value;
}

uint own_word(int operand) {
    return word(operand, this_element());
}
