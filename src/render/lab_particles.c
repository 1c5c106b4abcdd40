/* The lab's particles in its picture. */
#include "render/lab_easel.h"

#include <string.h>

#define PARTICLE_RADIUS 0.37f
#define SEAMLESS_RADIUS 0.47f /* no flame shows between particles so large */
#define SHUTTER 0.004f        /* s: how long a fragment's streak is */

#define SILHOUETTE 0.6f /* how much of a flame a charge in front of it hides; a solid hides all */
#define BACKLIT 0.25f   /* of the light there, what falls on its near side */
#define BRIGHTEST_BACKLIT 0.2f /* red; with more, a crate would have the colour of the flames */

static const vector charred = {0.07f, 0.065f, 0.06f};

static vector material_colour(const lab_material *material) {
    static const struct {
        const char *name;
        vector paint;
    } palette[] = {{"firecracker", {2.2f, 0.1f, 0.12f}}, {"reactive_burn", {0.3f, 1.3f, 0.15f}},
                   {"sealed_charge", {0.12f, 0.5f, 2}},  {"flammable_fluid", {0.2f, 1.6f, 1.3f}},
                   {"tinder", {2.2f, 1.6f, 0.6f}},       {"peat", {0.9f, 0.45f, 0.17f}},
                   {"ember", {1.4f, 0.4f, 0.17f}}};
    for (size_t i = 0; i < COUNT_OF(palette); i++)
        if (strcmp(palette[i].name, material->name) == 0)
            return palette[i].paint;
    return (vector){1.3f, 1.3f, 1.35f};
}

static vector planes_at(const float *planes, int stride, int particle) {
    return (vector){planes[particle], planes[stride + particle], 0};
}

/* The middle of an object's particles, with their root-mean-square distance from it as z. */
static vector spread_of(const float *position, int stride, const lab_object *object) {
    vector middle = {0};
    for (int i = 0; i < object->count; i++)
        middle =
            vector_mix(middle, planes_at(position, stride, object->first + i), 1 / (float)(i + 1));
    float squared = 0;
    for (int i = 0; i < object->count; i++) {
        const vector offset =
            vector_plus(planes_at(position, stride, object->first + i), middle, -1);
        squared += vector_dot(offset, offset) / (float)object->count;
    }
    return (vector){middle.x, middle.y, sqrtf(squared) + 1};
}

/* A highlight above and left of the middle makes a disc look like a ball. */
static float roundness(vector at, vector spread) {
    const vector offset = {(at.x - spread.x) / spread.z + 0.3f, (at.y - spread.y) / spread.z - 0.4f,
                           0};
    return 0.08f + 1.1f / (1 + 3 * vector_dot(offset, offset));
}

static vector backlit(vector light, float share) {
    return vector_scaled(light, fminf(share, BRIGHTEST_BACKLIT / light.x));
}

typedef struct {
    const float *position, *kick, *velocity, *fuse, *crack, *temperature, *seed;
    const uint32_t *status;
    int stride;
} particle_lanes;

/* How one particle looks. */
typedef struct {
    stroke dot;
    vector tail, tint;
    float glow;
    bool fragment;
} particle_look;

static particle_look look_of(const lab_easel *work, const particle_lanes *lanes,
                             const lab_object *object, vector fresh, vector spread, int i) {
    const float scale = work->frame.scale, streak = SHUTTER * scale / (float)work->lab->cell;
    const vector cells = planes_at(lanes->position, lanes->stride, i),
                 at = vector_plus((vector){0, (float)work->frame.ground, 0}, cells, scale);
    const vector velocity = vector_plus(planes_at(lanes->velocity, lanes->stride, i),
                                        planes_at(lanes->kick, lanes->stride, i), 1);
    const bool vented = lanes->status[i] & LAB_VENTED,
               fragment = vented && lanes->crack[i] > object->forget_above;
    const float seed = lanes->seed[i],
                radius = PARTICLE_RADIUS * scale * (fragment ? 0.3f + 0.4f * seed : 1);
    return (particle_look){
        {at.x, at.y, at.x, at.y, radius},
        vector_plus(at, velocity, -streak),
        vector_scaled(vector_mix(fresh, charred, ramp(lanes->fuse[i], 0, 0.7f)),
                      (0.9f + 0.1f * seed) * (vented ? 1 : roundness(cells, spread))),
        glow_of(lanes->temperature[i] - (float)work->lab->air.temperature),
        fragment};
}

/* A solid that the wave throws flies within its flames, and shows only if it stays dark. */
static bool stays_dark(const lab_easel *work, const lab_object *object) {
    return work->lab->wave && object->puff == 0 && object->choking == 0;
}

static void draw_surface(lab_easel *work, particle_look look) {
    const float x = look.dot.x / COARSENESS, y = look.dot.y / COARSENESS;
    film_cover(&work->picture, look.dot, look.tint, 1);
    film_cover(&work->shade, (stroke){x, y, x, y, look.dot.radius / COARSENESS},
               (vector){0.5f, 0, 0}, 0.5f);
}

static void draw_silhouette(lab_easel *work, const lab_object *object, particle_look look) {
    if (look.fragment || object->choking != 0)
        return;
    const bool opaque = stays_dark(work, object);
    if (opaque)
        look.dot.radius = SEAMLESS_RADIUS * work->frame.scale;
    film_cover(&work->picture, look.dot,
               vector_times(look.tint, backlit(lab_light_at(work, look.dot.x, look.dot.y),
                                               opaque ? 1 : BACKLIT)),
               opaque ? 1 : SILHOUETTE);
}

static void draw_glow(lab_easel *work, const lab_object *object, particle_look look) {
    if (look.glow <= 0 || stays_dark(work, object))
        return;
    const stroke streak = {look.dot.x, look.dot.y, look.tail.x,
                           fmaxf(look.tail.y, (float)work->frame.ground),
                           (look.fragment ? 0.7f : 1) * look.dot.radius};
    film_shine(&work->picture, streak,
               vector_scaled(fire_colour(look.glow), look.fragment ? 1 : 0.35f));
}

void lab_draw_particles(lab_easel *work, particle_pass pass) {
    const plan *state = work->state;
    const particle_lanes lanes = {plan_values(state, "lab.position", 0),
                                  plan_values(state, "lab.kick", 0),
                                  plan_values(state, "lab.velocity", 0),
                                  plan_values(state, "lab.damage", 0),
                                  plan_values(state, "lab.jp", 0),
                                  plan_values(state, "lab.temperature", 0),
                                  plan_values(state, "lab.traits", LAB_SEED),
                                  plan_values(state, "lab.status", 0),
                                  PLANE_STRIDE(work->lab->capacity)};
    const lab_object *objects = plan_values(state, "lab.objects", 0);
    for (const lab_object *object = objects; object < objects + lab_slot_count(work->lab);
         object++) {
        const vector fresh = material_colour(lab_material_at(object->material)),
                     spread = spread_of(lanes.position, lanes.stride, object);
        for (int i = object->first; i < object->first + object->count; i++) {
            if (lanes.status[i] & LAB_GONE)
                continue;
            const particle_look look = look_of(work, &lanes, object, fresh, spread, i);
            if (pass == AS_SURFACES)
                draw_surface(work, look);
            else if (pass == AS_SILHOUETTES)
                draw_silhouette(work, object, look);
            else
                draw_glow(work, object, look);
        }
    }
}
