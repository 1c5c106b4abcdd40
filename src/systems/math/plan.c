/* A probe's lanes and dispatches. */
#include "core/common_stages.h"
#include "core/image_layout.h"
#include "systems/math/probes.h"

#define SIGN_BIT 0x80000000u
enum { OCTAVE_BITS = 1 << 23, OCTAVES = 256, MAX_EDGES = 3 * (OCTAVES + MATH_MAX_LANDMARKS + 3) };

typedef struct {
    uint32_t bits[MATH_MAX_OPERANDS * MAX_EDGES];
    uint32_t count;
} edge_list;

static void add_with_neighbours(edge_list *list, uint32_t middle, uint32_t low, uint32_t high) {
    for (int64_t bits = (int64_t)middle - 1; bits <= (int64_t)middle + 1; bits++)
        if (bits >= low && bits <= high)
            list->bits[list->count++] = (uint32_t)bits;
}

static math_range add_range(edge_list *list, const math_domain *domain) {
    const uint32_t low = domain->any_bits ? 1 : math_bits(domain->low);
    const uint32_t high = domain->any_bits ? ~SIGN_BIT : math_bits(domain->high);
    const uint32_t first = list->count;
    if (domain->has_zero)
        list->bits[list->count++] = 0;
    add_with_neighbours(list, low, low, high);
    add_with_neighbours(list, high, low, high);
    for (uint32_t octave = 1; octave < OCTAVES; octave++)
        add_with_neighbours(list, octave * OCTAVE_BITS, low, high);
    for (int i = 0; i < MATH_MAX_LANDMARKS && domain->landmarks[i] > 0; i++)
        add_with_neighbours(list, math_bits(domain->landmarks[i]), low, high);
    return (math_range){high, high - low + 1, domain->is_signed ? SIGN_BIT : 0, first,
                        list->count - first};
}

/* Returns where the stages that follow find the operands. */
static math_apply_params add_operands(plan *target, const math_scene *probed) {
    const math_domain *domains = probed->probe->operands;
    math_draw_params draw = {.seed = probed->seed, .stride = PLANE_STRIDE(MATH_ELEMENTS)};
    math_apply_params apply = {0};
    edge_list list = {0};
    for (int i = 0; i < MATH_MAX_OPERANDS && domains[i].high > 0; i++) {
        draw.ranges[draw.operand_count++] = add_range(&list, &domains[i]);
        apply.offsets[i] = i * draw.stride;
    }
    const lane *listed =
        plan_add_lane(target, "math.edges", LANE_CONSTANT, LANE_UINT, list.count, 1);
    if (listed)
        memcpy(listed->data, list.bits, list.count * sizeof *list.bits);
    plan_add_lane(target, "math.operands", LANE_STATE, LANE_UINT, MATH_ELEMENTS,
                  (uint32_t)draw.operand_count);
    plan_add_dispatch(target,
                      (dispatch_request){math_draw_stage(), MATH_ELEMENTS, .arguments = &draw});
    return apply;
}

static const stage *stage_of(int code) {
    if (math_gives_integer(code))
        return math_count_stage();
    return code < MATH_BEYOND ? math_evaluate_stage() : math_operate_stage();
}

static void add_function(plan *target, const math_function *function, math_apply_params apply) {
    /* Drivers may differ on the raw product, so it stays out of the state and its hash. */
    const lane_kind kind = function->code == MATH_RAW_PRODUCT ? LANE_TRANSIENT : LANE_STATE;
    const lane_type type = math_gives_integer(function->code) ? LANE_INT : LANE_FLOAT;
    const lane *results = plan_add_lane(target, function->lane, kind, type, MATH_ELEMENTS, 1);
    apply.function = function->code;
    plan_add_dispatch(target,
                      (dispatch_request){stage_of(function->code), MATH_ELEMENTS,
                                         .arguments = &apply, .bind = {{"results", results}}});
}

/* Both counts end inside a group, whose other invocations must store nothing. */
void math_add_stores(plan *target, const math_apply_params *arguments) {
    enum { FILLED = MATH_ELEMENTS / 2 + 1, SKIPPED = 3, PATTERN = 0x5ca1ab1e };
    add_function(target, &(math_function){"math.source", MATH_SCRAMBLED}, *arguments);
    const lane *copy = plan_add_lane(target, "math.copy", LANE_STATE, LANE_INT, MATH_ELEMENTS, 1);
    const lane *source = plan_find_lane(target, "math.source");
    plan_add_dispatch(target, (dispatch_request){common_fill_stage(), FILLED,
                                                 .arguments = &(fill_params){PATTERN},
                                                 .bind = {{"target", source}}});
    plan_add_dispatch(target, (dispatch_request){common_copy_stage(), MATH_ELEMENTS - 2 * SKIPPED,
                                                 .arguments = &(copy_params){SKIPPED},
                                                 .bind = {{"source", source}, {"target", copy}}});
}

void math_add_sums(plan *target, const math_apply_params *arguments) {
    (void)arguments;
    plan_add_clear(target, plan_add_lane(target, "math.sums", LANE_STATE, LANE_INT, MATH_BINS, 1),
                   0);
}

void math_add_atomics(plan *target, const math_apply_params *arguments) {
    math_add_sums(target, arguments);
    plan_add_lane(target, "math.maxima", LANE_STATE, LANE_UINT, MATH_BINS, 1);
    plan_add_clear(target, plan_add_lane(target, "math.flags", LANE_STATE, LANE_INT, MATH_BINS, 1),
                   0);
    plan_add_dispatch(
        target, (dispatch_request){math_contend_stage(), MATH_ELEMENTS, .arguments = arguments});
}

void math_add_shared_memory(plan *target, const math_apply_params *arguments) {
    _Static_assert(MATH_ELEMENTS % GROUP_SIZE == 0, "math.pool takes whole groups");
    plan_add_lane(target, "math.running_sums", LANE_STATE, LANE_UINT, MATH_ELEMENTS, 1);
    plan_add_lane(target, "math.group_maxima", LANE_STATE, LANE_UINT, MATH_ELEMENTS, 1);
    plan_add_dispatch(target,
                      (dispatch_request){math_pool_stage(), MATH_ELEMENTS, .arguments = arguments});
}

static void add_words(plan *target, const stage *declared, const math_apply_params *arguments) {
    _Static_assert(MATH_ELEMENTS == GROUP_SIZE * SCRATCH_IMAGE_ROWS, "an image has a row a group");
    plan_add_lane(target, "math.words", LANE_STATE, LANE_UINT, MATH_ELEMENTS, MATH_RESULTS);
    plan_add_dispatch(target, (dispatch_request){declared, MATH_ELEMENTS, .arguments = arguments});
}

bool math_build(const void *setup, plan *target, queue *script, failure *why) {
    (void)script;
    const math_scene *probed = setup;
    const math_probe *probe = probed->probe;
    const math_apply_params apply = add_operands(target, probed);
    for (int i = 0; i < MATH_MAX_FUNCTIONS && probe->functions[i].lane; i++)
        add_function(target, &probe->functions[i], apply);
    if (probe->add_stages)
        probe->add_stages(target, &apply);
    if (probe->words_stage)
        add_words(target, probe->words_stage(), &apply);
    return plan_check(target, why);
}
