// The twin of ref/bodies/blast.h.
#include "bodies/nearest.glsl"

#define PI_FLOAT 3.14159265
#define AIMLESS 1.42108547e-12

struct blow {
    vec3 impulse, point;
    bool reached;
};

// Selects, not branches: their masks would spill an AMD card's scalar registers.
float area_along(bodies_shape solid, vec3 way) {
    float disc = PI_FLOAT * solid.radius * solid.radius;
    vec3 size = solid.stretch + solid.stretch;
    float capsule = disc + (solid.radius + solid.radius) * root(square3(cross3(size, way)));
    float box = dot3(vec3(size.y * size.z, size.z * size.x, size.x * size.y),
                     vec3(magnitude(way.x), magnitude(way.y), magnitude(way.z)));
    float area = solid.hull == BODIES_SPHERE ? disc : 0.0;
    area = solid.hull == BODIES_CAPSULE ? capsule : area;
    area = solid.hull == BODIES_BOX ? box : area;
    int faces = solid.hull < BODIES_HULL ? 0 : lane_hulls[solid.hull].face_count;
    for (int index = 0; index < faces; index++) {
        bodies_face face = HULL_FACE(lane_hulls, solid.hull, index);
        area += face.area * greater(dot3(face.normal, way), 0.0);
    }
    return area;
}

blow blow_on(bodies_shape solid, vec3 centre) {
    vec3 to_core = nearest_on_core(solid, centre) - centre;
    float square = square3(to_core), range = args.extent + solid.radius;
    if (square > range * range)
        return blow(ZERO3, centre, false);
    bool inside = square <= solid.radius * solid.radius;
    vec3 aim = inside ? solid.middle - centre : to_core;
    float inverse = reciprocal_root(greater(square3(aim), SMALLEST_ROOTED));
    float gap = inside ? 0.0 : square * inverse - solid.radius;
    bool aimless = (inside ? square3(aim) : gap * gap) <= AIMLESS;
    vec3 way = aimless ? vec3(1.0, 0.0, 0.0) : aim * inverse;
    float scale = saturated(1.0 - (gap - args.radius) * args.inverse_falloff);
    return blow(way * (args.strength * area_along(solid, way) * scale),
                inside ? solid.middle : centre + way * gap, true);
}
