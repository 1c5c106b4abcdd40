/* The build's guard on exact shaders, through the script that the build itself runs. */
#include "tests/support/support.h"

static void write_shader(const char *body) {
    write_scratch("a.comp",
                  formatted("#version 450\n"
                            "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
                            "layout(local_size_x = 1) in;\n"
                            "layout(std430, binding = 0) buffer lane { uint n; float x[]; };\n"
                            "float helper(float a, float b) { return a * b + a; }\n"
                            "uint fifth(uint a) { return a / 5u; }\n"
                            "void main() { %s }\n",
                            body));
}

static command_result compiled(const char *math, const char *body) {
    write_shader(body);
    return shell("rm -f a.spv; '" CMAKE "' -DSOURCE=a.comp -DOUTPUT=a.spv -DENTRY=main -DMATH=%s "
                 "-DROOT=. -DGLSLANG='" GLSLANG "' -DSPIRV_OPT='" SPIRV_OPT "' "
                 "-DSPIRV_EXACT=spirv_exact -P '" SOURCE_FOLDER "/cmake/compile_shader.cmake'",
                 math);
}

static void expect_rejected(const char *body, const char *cause) {
    const command_result native = compiled("native", body), exact = compiled("exact", body);
    expect_status(native, 0);
    expect_status(exact, 1);
    cr_expect_not(os_is_file(scratch("a.spv")), "%s", body);
    const command_result lint = shell("spirv_exact lint a.spv.work");
    expect_text(lint.err, cause);
}

Test(spirv_lint, sums_and_products_pass_once_sealed_in_callees_conditions_and_atomics) {
    const char *body = "if (x[0] * x[1] > x[2] - x[3]) x[4] = floor(helper(x[5], x[6]));"
                       "atomicAdd(n, uint(int(x[7] * x[8] + x[9])));";
    const command_result sealed = compiled("exact", body);
    expect_status(sealed, 0);
    const command_result unsealed =
        shell("'" GLSLANG "' --quiet -V -Od -o raw.spv a.comp && "
              "spirv_exact lint raw.spv 2>&1 | grep -c 'lacks NoContraction'");
    cr_expect_str_eq(unsealed.out, "6\n");
}

Test(spirv_lint, a_vector_times_a_scalar_is_sealed_into_a_plain_product) {
    const char *body = "vec3 v = vec3(x[0], x[1], x[2]) * x[3]; x[4] = v.x + v.y + v.z;";
    const char *const count_them = "\"$(dirname '" SPIRV_OPT "')/spirv-dis\" a.spv | "
                                   "grep -c OpVectorTimesScalar";
    compiled("native", body);
    cr_expect_str_eq(shell("%s", count_them).out, "1\n");
    expect_text(shell("spirv_exact lint a.spv").err, "SPIRV-Cross drops");
    const command_result sealed = compiled("exact", body);
    expect_status(sealed, 0);
    cr_expect_str_eq(shell("%s", count_them).out, "0\n");
}

Test(spirv_lint, division_is_rejected) {
    expect_rejected("x[0] = x[1] / x[2];", "divides floats");
    expect_rejected("x[0] = mod(x[1], x[2]);", "not among the exact operations");
}

Test(spirv_lint, built_ins_whose_bits_vary_are_rejected) {
    const char *const calls[] = {"sqrt(x[1])", "inversesqrt(x[1])", "exp(x[1])", "min(x[1], x[2])",
                                 "fma(x[1], x[2], x[3])"};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        expect_rejected(formatted("x[0] = %s;", calls[i]), "inexact built-in");
    expect_rejected("x[0] = dot(vec2(x[1], x[2]), vec2(x[3], x[4]));", "not among the exact");
}

Test(spirv_lint, other_widths_and_precisions_are_rejected) {
    expect_rejected("x[0] = float(double(x[1]) * double(x[2]));", "not 32 bits wide");
    expect_rejected("n = uint((uint64_t(n) * uint64_t(n)) >> 32);", "not 32 bits wide");
    expect_rejected("x[0] = float(float16_t(x[1]) * float16_t(x[2]));", "not 32 bits wide");
    expect_rejected("mediump float y = x[1]; x[0] = y * y;", "relaxes precision");
}

Test(spirv_lint, an_unsigned_negation_is_refused_before_the_optimiser_can_fold_it) {
    const char *const bodies[] = {"n = -(n / 5u);", "n = -(5u / n);", "n = -fifth(n);",
                                  "n = (-(uvec2(n) / uvec2(5u, 7u))).y;"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const command_result exact = compiled("exact", bodies[i]);
        expect_status(exact, 1);
        cr_expect_not(os_is_file(scratch("a.spv")), "%s", bodies[i]);
        const command_result seal = shell("spirv_exact seal a.spv.work sealed.spv");
        expect_text(seal.err, "negates an unsigned value");
    }
}

Test(spirv_lint, a_quotient_keeps_its_divisor_when_it_is_subtracted_or_negated_as_signed) {
    const char *const bodies[] = {"n = 0u - fifth(n);", "n = uint(-int(fifth(n)));",
                                  "n = fifth(0u - n);"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const command_result exact = compiled("exact", bodies[i]);
        expect_status(exact, 0);
        const command_result division =
            shell("\"$(dirname '" SPIRV_OPT "')/spirv-dis\" a.spv | grep OpUDiv");
        expect_text(division.out, " %uint_5\n");
    }
}

Test(spirv_lint, a_file_that_is_not_a_whole_module_is_refused) {
    compiled("exact", "x[0] = 1.0;");
    const command_result cut = shell("head -c 24 a.spv >cut.spv; spirv_exact lint cut.spv");
    const command_result source = shell("spirv_exact lint a.comp");
    expect_status(cut, 2);
    expect_status(source, 2);
}

Test(spirv_lint, every_exact_shader_of_the_build_is_clean) {
    const command_result result = shell("for shader in '" BUILD_FOLDER "'/shaders/exact/*.spv; do "
                                        "spirv_exact lint \"$shader\" || exit; done");
    expect_status(result, 0);
}

#define FLOAT_LITERAL "(\\d+\\.\\d*(e-?\\d+)?|\\d+e-?\\d+)f?"
#define PRODUCT_OF_LITERALS "(?<![\\w.*/])" FLOAT_LITERAL "[*/]-?" FLOAT_LITERAL
#define SUM_OF_LITERALS "(?<![]\\w.)*/+-])-?" FLOAT_LITERAL "[-+]" FLOAT_LITERAL "(?![\\w.*/])"

/* glslang folds these in double, and leaves no trace of that in the SPIR-V. */
static const char *arithmetic_between_literals(const char *shaders) {
    const command_result expanded =
        shell("for shader in %s; do '" GLSLANG "' -E -I'" SOURCE_FOLDER
              "/shaders' -I'" SOURCE_FOLDER "/src' \"$shader\" || exit; done >expanded",
              shaders);
    expect_status(expanded, 0);
    return shell("sed 's/return/=/g' expanded | tr -d ' \\n' | grep -oP '%s'",
                 PRODUCT_OF_LITERALS "|" SUM_OF_LITERALS)
        .out;
}

Test(spirv_lint, no_shader_has_arithmetic_between_float_literals) {
    write_shader("x[0] = 1.0 - 0.995; x[1] = x[2] - 5e-3 * 0.5; x[3] = x[4] * 0.1 * 0.2 + 0.3;");
    cr_expect_str_eq(arithmetic_between_literals("a.comp"), "1.0-0.995\n5e-3*0.5\n");
    const char *found = arithmetic_between_literals("'" SOURCE_FOLDER "'/shaders/*/*.comp");
    cr_expect_str_empty(found, "name the result of each of these instead:\n%s", found);
}
