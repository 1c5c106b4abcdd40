// A point for each live particle: grey when it is cold, through red to yellow when it is hot.
#version 450

layout(push_constant) uniform view {
    vec2 extent; // cells
};

layout(location = 0) in float x;
layout(location = 1) in float y;
layout(location = 2) in float kelvin;
layout(location = 3) in uint status;

layout(location = 0) out vec3 colour;

const float COLD = 300, RED_HOT = 700, YELLOW_HOT = 1500;
const vec3 GREY = vec3(0.6), RED = vec3(1, 0.3, 0.1), YELLOW = vec3(1, 1, 0.5);
const uint GONE = 8; // BRS_LAB_GONE
const vec2 OUT_OF_VIEW = vec2(2);

void main() {
    vec2 place = 2 * vec2(x, extent.y - y) / extent - 1;
    gl_Position = vec4((status & GONE) != 0 ? OUT_OF_VIEW : place, 0, 1);
    gl_PointSize = 1;
    colour = mix(mix(GREY, RED, smoothstep(COLD, RED_HOT, kelvin)), YELLOW,
                 smoothstep(RED_HOT, YELLOW_HOT, kelvin));
}
