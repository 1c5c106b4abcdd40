// The twin of ref/common/maths.h, which states each function's domain. With NATIVE_MATH the
// device's own division, square root, exponential and fused multiply-add stand in.

// Both give `b` if `a` is a NaN, so a clamped value is always safe as an index.
float lesser(float a, float b) {
    return a < b ? a : b;
}

float greater(float a, float b) {
    return a > b ? a : b;
}

float clamped(float x, float low, float high) {
    return lesser(greater(x, low), high);
}

float saturated(float x) {
    return clamped(x, 0.0, 1.0);
}

int size_bits(float x) {
    return floatBitsToInt(x) & 0x7fffffff;
}

float magnitude(float x) {
    return intBitsToFloat(size_bits(x));
}

bool beyond(float x, float limit) {
    return size_bits(x) >= floatBitsToInt(limit);
}

float canonical(float x) {
    return intBitsToFloat(size_bits(x) < SMALLEST_STORED_BITS ? 0 : floatBitsToInt(x));
}

int to_fixed(float x) {
    return floatBitsToInt(x + 12582912.0) - 0x4b400000;
}

// RADV fuses a product by a power of two into the next sum even under NoContraction. The bits are
// the same, but scripts/radv-report can tell that only of a product by 2.
float doubled(float x) {
    return x + x;
}

float smooth_step(edges range, float x) {
    float t = saturated((x - range.start) * range.inverse_width);
    return t * t * (3.0 - doubled(t));
}

#define SMALLEST_ROOTED 1e-12

#ifdef NATIVE_MATH

float lerp(float from, float to, float share_of_way) {
    return fma(to - from, share_of_way, from);
}

float dot2(vec2 a, vec2 b) {
    return fma(a.x, b.x, a.y * b.y);
}

float reciprocal(float x) {
    return 1.0 / x;
}

float reciprocal_root(float x) {
    return inversesqrt(x);
}

float root(float x) {
    return sqrt(greater(x, SMALLEST_ROOTED));
}

float exponential(float x) {
    return exp(clamped(x, -40.0, 40.0));
}

#else

float lerp(float from, float to, float share_of_way) {
    return from + (to - from) * share_of_way;
}

float dot2(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

float reciprocal(float x) {
    float y = uintBitsToFloat(0x7ef311c7u - floatBitsToUint(x));
    for (int round = 0; round < 3; round++)
        y = y + y * (1.0 - x * y);
    return y;
}

float reciprocal_root(float x) {
    float y = uintBitsToFloat(0x5f375a86u - (floatBitsToUint(x) >> 1));
    float half_x = 0.5 * x;
    for (int round = 0; round < 3; round++)
        y = y + y * (0.5 - half_x * y * y);
    return y;
}

float root(float x) {
    x = greater(x, SMALLEST_ROOTED);
    return x * reciprocal_root(x);
}

float exponential(float x) {
    x = clamped(x, -40.0, 40.0);
    int octaves = int(x * 1.44269504 + 64.5) - 64;
    float r = x - float(octaves) * 0.693359375 + float(octaves) * 2.12194440e-4;
    float sum = 1.98412698e-4;
    sum = sum * r + 1.38888889e-3;
    sum = sum * r + 8.33333333e-3;
    sum = sum * r + 4.16666667e-2;
    sum = sum * r + 1.66666667e-1;
    sum = sum * r + 0.5;
    return (1.0 + (r + r * r * sum)) * intBitsToFloat((octaves + 127) << 23);
}

#endif

float dot3(vec3 a, vec3 b) {
    return (a.x * b.x + a.y * b.y) + a.z * b.z;
}

vec2 unit2(vec2 a) {
    return a * reciprocal_root(greater(dot2(a, a), SMALLEST_ROOTED));
}

vec2 direction(float turns) {
    int quarters = int(doubled(doubled(turns)) + 0.5);
    float r = (turns - float(quarters) * 0.25) * 6.28318531, r2 = r * r;
    float sine = 2.75573192e-6;
    sine = sine * r2 - 1.98412698e-4;
    sine = sine * r2 + 8.33333333e-3;
    sine = sine * r2 - 1.66666667e-1;
    sine = r + r * (r2 * sine);
    float cosine = 2.48015873e-5;
    cosine = cosine * r2 - 1.38888889e-3;
    cosine = cosine * r2 + 4.16666667e-2;
    cosine = cosine * r2 - 0.5;
    cosine = 1.0 + r2 * cosine;
    vec2 turned = (quarters & 1) != 0 ? vec2(-sine, cosine) : vec2(cosine, sine);
    return turned * ((quarters & 2) != 0 ? -1.0 : 1.0);
}

// A lane of two planes, `stride` apart.
#define LOAD2(planes, stride, element) vec2(planes[element], planes[(stride) + (element)])
#define STORE2(planes, stride, element, value) \
    (planes[element] = canonical((value).x), planes[(stride) + (element)] = canonical((value).y))
