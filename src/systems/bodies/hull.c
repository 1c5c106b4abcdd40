/* The convex hull of a few points: every plane through three that has none beyond it is a face. */
#include "systems/bodies/solid.h"

#include "core/failure.h"

#include <string.h>

enum {
    MOST_FACES = 2 * BODIES_MAX_POINTS - 4, /* by Euler's formula */
    MOST_EDGES = 3 * BODIES_MAX_POINTS - 6,
    MOST_CORNERS = 2 * MOST_EDGES,
    SET_BITS = 64,
};

typedef struct {
    uint64_t bits[BODIES_MAX_GIVEN_POINTS / SET_BITS];
} point_set;

/* A hull before it is put in pages. Its points are numbered as they were given. */
typedef struct {
    int face_count, edge_count;
    bodies_face faces[MOST_FACES];
    bodies_edge edges[MOST_EDGES];
    int corners[MOST_CORNERS];
    bool overflows;
} mesh;

typedef struct {
    const triple *points;
    int count;
    double tolerance; /* m: points this near a plane lie in it */
    mesh *hull;
    point_set members[MOST_FACES]; /* of that face's plane */
    int corner_count;
} wrapping;

static bool has(point_set set, int point) {
    return set.bits[point / SET_BITS] >> point % SET_BITS & 1;
}

static double distance(const wrapping *work, int from, int to) {
    return triple_length(triple_plus(work->points[to], work->points[from], -1));
}

/* The member that follows a corner: none is to the right of the way there, or further along it. */
static int next_corner(const wrapping *work, point_set members, triple normal, int from) {
    int next = from;
    for (int point = 0; point < work->count; point++) {
        if (!has(members, point))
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

static bool add_face(wrapping *work, point_set members, triple normal, int member) {
    mesh *hull = work->hull;
    for (int face = 0; face < hull->face_count; face++)
        if (memcmp(&work->members[face], &members, sizeof members) == 0)
            return true;
    hull->overflows = hull->face_count == MOST_FACES;
    if (hull->overflows)
        return false;
    int start = member; /* the member furthest from any other is a corner */
    for (int point = 0; point < work->count; point++)
        if (has(members, point) && distance(work, member, point) > distance(work, member, start))
            start = point;
    const int first = work->corner_count;
    double twice_area = 0;
    int corner = start;
    do {
        hull->overflows = work->corner_count == MOST_CORNERS;
        if (hull->overflows)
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
    point_set members = {0};
    bool over = false, under = false;
    for (int point = 0; point < work->count && !(over && under); point++) {
        const double height = triple_dot(normal, triple_plus(points[point], points[a], -1));
        over |= height > work->tolerance;
        under |= height < -work->tolerance;
        members.bits[point / SET_BITS] |= (uint64_t)(fabs(height) <= work->tolerance)
                                          << point % SET_BITS;
    }
    return over == under || add_face(work, members, triple_scaled(normal, over ? -1 : 1), a);
}

static int corner_after(const mesh *hull, const bodies_face *face, int corner) {
    return hull->corners[face->first + (corner + 1) % face->count];
}

/* The face that goes from one point straight to another, if there is just one. */
static int face_along(const mesh *hull, int from, int to) {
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
static bool add_edges(mesh *hull) {
    for (int left = 0; left < hull->face_count; left++)
        for (int corner = 0; corner < hull->faces[left].count; corner++) {
            const int from = hull->corners[hull->faces[left].first + corner];
            const int to = corner_after(hull, &hull->faces[left], corner);
            const int right = face_along(hull, to, from);
            if (right == BODIES_NONE || right == left ||
                (from < to && hull->edge_count == MOST_EDGES))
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

static triple centroid_of(const mesh *hull, const triple *points) {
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

/* Numbers the points that are corners, in their order, and returns their count. */
static int number_corners(const mesh *wrapped, int count, int *numbers) {
    bool used[BODIES_MAX_GIVEN_POINTS] = {0};
    for (int corner = 0; corner < 2 * wrapped->edge_count; corner++)
        used[wrapped->corners[corner]] = true;
    int kept = 0;
    for (int point = 0; point < count; point++)
        numbers[point] = used[point] ? kept++ : BODIES_NONE;
    return kept;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void put_in_pages(const mesh *wrapped, const int *numbers, int point_count,
                         bodies_hull *hull) {
    const int more_pages = larger((point_count - 1) / BODIES_PAGE_POINTS,
                                  larger((wrapped->face_count - 1) / BODIES_PAGE_FACES,
                                         (wrapped->edge_count - 1) / BODIES_PAGE_EDGES));
    memset(hull, 0, (size_t)(1 + more_pages) * sizeof *hull);
    hull->point_count = point_count;
    hull->face_count = wrapped->face_count;
    hull->edge_count = wrapped->edge_count;
    hull->more_pages = more_pages;
    for (int face = 0; face < wrapped->face_count; face++)
        HULL_FACE(hull, 0, face) = wrapped->faces[face];
    for (int index = 0; index < wrapped->edge_count; index++) {
        const bodies_edge edge = wrapped->edges[index];
        HULL_EDGE(hull, 0, index) =
            (bodies_edge){numbers[edge.from], numbers[edge.to], edge.left, edge.right};
    }
    for (int corner = 0; corner < 2 * wrapped->edge_count; corner++)
        HULL_CORNER(hull, 0, corner) = numbers[wrapped->corners[corner]];
}

const char *bodies_wrap(const triple *points, int count, bodies_hull *hull, triple *centroid) {
    /* Of the size. Points that are nearly in one plane close up under one or another. */
    static const double tolerances[] = {1e-6, 1e-4, 1e-10};
    triple near[BODIES_MAX_GIVEN_POINTS] = {0};
    double size = 0;
    for (int point = 0; point < count; point++) {
        near[point] = triple_plus(points[point], points[0], -1);
        size = fmax(size, triple_length(near[point]));
    }
    mesh wrapped;
    bool closed = false;
    for (size_t i = 0; !closed && i < COUNT_OF(tolerances); i++)
        closed = wrap((wrapping){near, count, tolerances[i] * size, .hull = &wrapped});
    if (!closed && !wrapped.overflows)
        return "the hull's points enclose no volume";
    int numbers[BODIES_MAX_GIVEN_POINTS] = {0};
    const int kept = closed ? number_corners(&wrapped, count, numbers) : 0;
    if (!closed || kept > BODIES_MAX_POINTS)
        return "the hull has more than 64 corners; repeated and inner points do not count";
    const triple middle = centroid_of(&wrapped, near);
    put_in_pages(&wrapped, numbers, kept, hull);
    for (int point = 0; point < count; point++)
        if (numbers[point] != BODIES_NONE)
            HULL_POINT(hull, 0, numbers[point]) =
                triple_stored(triple_plus(near[point], middle, -1));
    for (const bodies_face *face = wrapped.faces; face < wrapped.faces + wrapped.face_count; face++)
        if (triple_dot(triple_of(face->normal),
                       triple_of(HULL_POINT(hull, 0, numbers[wrapped.corners[face->first]]))) <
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
