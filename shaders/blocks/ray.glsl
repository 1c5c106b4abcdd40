// How a ray crosses a face. Which face comes next is a Bresenham walk in whole numbers.

// Off the map, the column or the row comes out as 65,535 or as the map's size.
uint spot_ahead(blocks_ray ray) {
    uint sideways = (ray.heading & LEFTWARD) != 0 ? -1u : 1u;
    uint vertical = (ray.heading & UPWARD) != 0 ? -PAIR(0u, 1u) : PAIR(0u, 1u);
    return ray.spot + (ray.error < 0 ? sideways : vertical);
}

int error_ahead(blocks_ray ray) {
    return ray.error + 2 * int(ray.error < 0 ? DOWN(ray.heading) : 0u - ACROSS(ray.heading));
}

bool is_spent(blocks_ray ray) {
    return ray.energy < ray.least || HIGH(ray.clock) == 0;
}
