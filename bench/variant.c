#include "bench/variant.h"

#include "engine/devices.h"
#include "formats/json.h"

#include <stdio.h>
#include <string.h>

/* The default form goes unnamed. Another comes just before the back end: "form:tuned/ref". */
static void name_form(variant *target) {
    const variant unnamed = *target;
    const char *form = unnamed.options.form, *slash = strrchr(unnamed.name, '/');
    const char *back_end = slash ? slash + 1 : unnamed.name;
    if (form && strcmp(form, "auto") != 0)
        snprintf(target->name, sizeof target->name, "%.*sform:%.16s/%.8s",
                 (int)(back_end - unnamed.name), unnamed.name, form, back_end);
}

static void finish_naming(variant *target) {
    name_form(target);
    const variant named = *target;
    snprintf(target->title, sizeof target->title, "%s%s", named.name,
             named.software ? " [software]" : "");
}

static void add_ref(lineup *target, variant_role role, world_options options) {
    variant *added = &target->items[target->count++];
    options.math = MATH_EXACT;
    *added = (variant){.name = "ref", .role = role, .options = options};
    const int threads = options.ref.threads;
    const char *simd = simd_names[options.ref.simd];
    if (role == VARIANT_THREADS)
        snprintf(added->name, sizeof added->name, "threads:%d/ref", threads);
    if (role == VARIANT_SIMD)
        snprintf(added->name, sizeof added->name, "threads:%d/simd:%s/ref", threads, simd);
    finish_naming(added);
    char processor[GPU_NAME_SIZE];
    os_describe_processor(processor, sizeof processor);
    snprintf(added->label, sizeof added->label, "%s, %d thread%s, SIMD %s", processor, threads,
             threads == 1 ? "" : "s", simd);
}

static void add_device(lineup *target, variant_role role, world_options options, bench_device on,
                       bool one_of_several) {
    variant *added = &target->items[target->count++];
    options.device = on.device;
    if (role == VARIANT_NATIVE_MATH)
        options.math = MATH_NATIVE;
    *added =
        (variant){.role = role, .options = options, .software = device_is_software(on.description)};
    char which[20] = "";
    if (one_of_several)
        snprintf(which, sizeof which, "device:%u/", (unsigned)device_index(on.description));
    snprintf(added->name, sizeof added->name, "%s%svulkan", which,
             options.math == MATH_NATIVE ? "math:native/" : "");
    finish_naming(added);
    snprintf(added->label, sizeof added->label, "%s", json_text_at(on.description, "label"));
}

/* SIMD is compared on one thread, so that memory and scheduling hide none of its gain. */
static void add_ref_sweeps(lineup *target, ref_options given, world_options usual) {
    world_options other = usual;
    for (other.ref.threads = 1; !given.threads && other.ref.threads < usual.ref.threads;
         other.ref.threads *= 2)
        add_ref(target, VARIANT_THREADS, other);
    other.ref.threads = given.threads ? given.threads : 1;
    for (int level = (int)usual.ref.simd - 1; given.simd == SIMD_AUTO && level >= SIMD_OFF;
         level--) {
        other.ref.simd = (simd_level)level;
        if (ref_has_simd(other.ref.simd))
            add_ref(target, VARIANT_SIMD, other);
    }
}

void lineup_fill(lineup *target, world_options given, bool with_ref, bool both_maths,
                 const bench_device *devices, size_t device_count) {
    world_options usual = given;
    if (!usual.ref.threads)
        usual.ref.threads =
            ref_default_threads() < REF_MAX_THREADS ? ref_default_threads() : REF_MAX_THREADS;
    if (usual.ref.simd == SIMD_AUTO)
        usual.ref.simd = ref_best_simd();

    target->count = 0;
    if (with_ref)
        add_ref(target, VARIANT_MAIN, usual);
    for (size_t i = 0; i < device_count; i++)
        add_device(target, VARIANT_MAIN, usual, devices[i], device_count > 1);
    target->main_count = target->count;
    /* Native math comes next, so that a device meets both maths equally warm. */
    for (size_t i = 0; both_maths && i < device_count; i++)
        add_device(target, VARIANT_NATIVE_MATH, usual, devices[i], device_count > 1);
    if (with_ref)
        add_ref_sweeps(target, given.ref, usual);
}

void lineup_add_forms(lineup *target) {
    static const char *const forms[] = {"plain", "tuned"};
    for (size_t i = 0; i < target->main_count; i++)
        for (size_t k = 0; k < COUNT_OF(forms); k++) {
            variant *added = &target->items[target->count++];
            *added = target->items[i];
            added->role = VARIANT_FORM;
            added->options.form = forms[k];
            finish_naming(added);
        }
}
