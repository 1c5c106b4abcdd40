/* The convex hull of a few points: every plane through three that has none beyond it is a face. */
#include "systems/bodies/solid.h"

#include "core/failure.h"

#include <string.h>

typedef struct {
    const triple *points;
    int count;
    double tolerance; /* m: points this near a plane lie in it */
    bodies_hull *hull;
    unsigned members[BODIES_MAX_FACES]; /* a bit for each point in that face's plane */
    int corner_count;
} wrapping;

static double distance(const wrapping *work, int from, int to) {
    return triple_length(triple_plus(work->points[to], work->points[from], -1));
}

/* The member that follows a corner: none is to the right of the way there, or further along it. */
static int next_corner(const wrapping *work, unsigned members, triple normal, int from) {
    int next = from;
    for (int point = 0; point < work->count; point++) {
        if (!(members >> point & 1))
            continue;
        const triple way = triple_plus(work->points[next], work->points[from], -1),
                     other = triple_plus(work->points[point], work->points[from], -1);
        const double left = triple_dot(normal, triple_cross(way, other));
        const double allowed = work->tolerance * fmax(triple_length(way), triple_length(other));
        if (left < -allowed || (left <= allowed && triple_length(other) > triple_length(way)))
            next = point;
    }
    return next;
}

static bool add_face(wrapping *work, unsigned members, triple normal, int member) {
    bodies_hull *hull = work->hull;
    for (int face = 0; face < hull->face_count; face++)
        if (work->members[face] == members)
            return true;
    if (hull->face_count == BODIES_MAX_FACES)
        return false;
    int start = member; /* the member furthest from any other is a corner */
    for (int point = 0; point < work->count; point++)
        if (members >> point & 1 && distance(work, member, point) > distance(work, member, start))
            start = point;
    const int first = work->corner_count;
    double twice_area = 0;
    int corner = start;
    do {
        if (work->corner_count == BODIES_MAX_CORNERS)
            return false;
        hull->corners[work->corner_count++] = corner;
        const int next = next_corner(work, members, normal, corner);
        twice_area += triple_dot(normal, triple_cross(work->points[corner], work->points[next]));
        corner = next;
    } while (corner != start);
    work->members[hull->face_count] = members;
    hull->faces[hull->face_count++] = (bodies_face){triple_stored(normal),
                                                    setup_stored(twice_area / 2),
                                                    first,
                                                    work->corner_count - first,
                                                    {0}};
    return true;
}

static bool try_plane(wrapping *work, int a, int b, int c) {
    const triple *points = work->points;
    const triple crossed =
        triple_cross(triple_plus(points[b], points[a], -1), triple_plus(points[c], points[a], -1));
    if (triple_length(crossed) <=
        work->tolerance * fmax(distance(work, a, b), distance(work, a, c)))
        return true;
    const triple normal = triple_scaled(crossed, 1 / triple_length(crossed));
    unsigned members = 0;
    bool over = false, under = false;
    for (int point = 0; point < work->count; point++) {
        const double height = triple_dot(normal, triple_plus(points[point], points[a], -1));
        over |= height > work->tolerance;
        under |= height < -work->tolerance;
        members |= (unsigned)(fabs(height) <= work->tolerance) << point;
    }
    return over == under || add_face(work, members, triple_scaled(normal, over ? -1 : 1), a);
}

static int corner_after(const bodies_hull *hull, const bodies_face *face, int corner) {
    return hull->corners[face->first + (corner + 1) % face->count];
}

/* The face that goes from one point straight to another, if there is just one. */
static int face_along(const bodies_hull *hull, int from, int to) {
    int found = BODIES_NONE, count = 0;
    for (const bodies_face *face = hull->faces; face < hull->faces + hull->face_count; face++)
        for (int corner = 0; corner < face->count; corner++)
            if (hull->corners[face->first + corner] == from &&
                corner_after(hull, face, corner) == to) {
                found = (int)(face - hull->faces);
                count++;
            }
    return count == 1 ? found : BODIES_NONE;
}

/* False unless the faces close up. */
static bool add_edges(bodies_hull *hull) {
    for (int left = 0; left < hull->face_count; left++)
        for (int corner = 0; corner < hull->faces[left].count; corner++) {
            const int from = hull->corners[hull->faces[left].first + corner];
            const int to = corner_after(hull, &hull->faces[left], corner);
            const int right = face_along(hull, to, from);
            if (right == BODIES_NONE || right == left ||
                (from < to && hull->edge_count == BODIES_MAX_EDGES))
                return false;
            if (from < to)
                hull->edges[hull->edge_count++] = (bodies_edge){from, to, left, right};
        }
    return hull->face_count > 0;
}

static bool wrap(wrapping work) {
    memset(work.hull, 0, sizeof *work.hull);
    for (int a = 0; a < work.count; a++)
        for (int b = a + 1; b < work.count; b++)
            for (int c = b + 1; c < work.count; c++)
                if (!try_plane(&work, a, b, c))
                    return false;
    return add_edges(work.hull);
}

static triple centroid_of(const bodies_hull *hull, const triple *points) {
    triple weighted = {0};
    double total = 0;
    for (const bodies_face *face = hull->faces; face < hull->faces + hull->face_count; face++)
        for (int corner = 1; corner < face->count - 1; corner++) {
            const int *corners = hull->corners + face->first;
            const triple a = points[corners[0]], b = points[corners[corner]],
                         c = points[corners[corner + 1]];
            const double volume = triple_dot(a, triple_cross(b, c));
            weighted = triple_plus(weighted, triple_plus(triple_plus(a, b, 1), c, 1), volume / 4);
            total += volume;
        }
    return triple_scaled(weighted, 1 / total);
}

const char *bodies_wrap(const triple *points, int count, bodies_hull *hull, triple *centroid) {
    /* Of the size. Points that are nearly in one plane close up under one or another. */
    static const double tolerances[] = {1e-6, 1e-4, 1e-10};
    triple near[BODIES_MAX_POINTS] = {0};
    double size = 0;
    for (int point = 0; point < count; point++) {
        near[point] = triple_plus(points[point], points[0], -1);
        size = fmax(size, triple_length(near[point]));
    }
    bool closed = false;
    for (size_t i = 0; !closed && i < COUNT_OF(tolerances); i++)
        closed = wrap((wrapping){near, count, tolerances[i] * size, .hull = hull});
    if (!closed)
        return "the hull's points enclose no volume";
    const triple middle = centroid_of(hull, near);
    hull->point_count = count;
    for (int point = 0; point < count; point++)
        hull->points[point].at = triple_stored(triple_plus(near[point], middle, -1));
    for (const bodies_face *face = hull->faces; face < hull->faces + hull->face_count; face++)
        if (triple_dot(triple_of(face->normal),
                       triple_of(hull->points[hull->corners[face->first]].at)) <
            BODIES_SMALLEST / 2)
            return "the hull is too thin; each face must be 0.005 m or more from its centroid";
    *centroid = triple_plus(middle, points[0], 1);
    return NULL;
}

void bodies_stock_hulls(bodies_hull hulls[BODIES_HULL]) {
    /* A round shape counts no faces, but its first lists its core, for clipping. */
    hulls[BODIES_SPHERE] =
        (bodies_hull){.point_count = 1, .edge_count = 1, .faces = {{.count = 1}}};
    hulls[BODIES_CAPSULE] = (bodies_hull){.point_count = 2,
                                          .edge_count = 1,
                                          .points = {{.at = {-1, -1, -1}}, {.at = {1, 1, 1}}},
                                          .faces = {{.count = 2}},
                                          .edges = {{.to = 1}},
                                          .corners = {0, 1}};
    triple cube[8], centroid;
    for (int point = 0; point < 8; point++)
        cube[point] = (triple){point & 1 ? 1 : -1, point & 2 ? 1 : -1, point & 4 ? 1 : -1};
    bodies_wrap(cube, 8, &hulls[BODIES_BOX], &centroid);
}
