#include "core/numeric.h"

#include "core/hash.h"

#include <math.h>

#define LN_2 0.6931471805599453
enum { SERIES_TERMS = 20 };

double setup_exp(double x) {
    x = fmin(fmax(x, -700), 700);
    const double octaves = floor(x / LN_2 + 0.5), rest = x - octaves * LN_2;
    double sum = 1;
    for (int term = SERIES_TERMS; term > 0; term--)
        sum = 1 + sum * rest / term;
    return ldexp(sum, (int)octaves);
}

/* log m = 2 atanh((m - 1) / (m + 1)), for the mantissa m. */
double setup_log(double x) {
    int octaves = 0;
    const double mantissa = frexp(x, &octaves), ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int term = SERIES_TERMS; term >= 0; term--)
        sum = sum * ratio * ratio + 1.0 / (2 * term + 1);
    return 2 * ratio * sum + octaves * LN_2;
}

double setup_relaxation(double rate, double seconds) {
    return 1 - setup_exp(-rate * seconds);
}

float setup_stored(double x) {
    return fabs(x) < 0x1p-40 ? 0.0f : (float)x;
}

double setup_random(uint32_t seed, uint32_t element, uint32_t use) {
    return (double)(hash_word((uint64_t)seed << 32 | use, element) >> 40) * 0x1p-24;
}
