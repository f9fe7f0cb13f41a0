// Put before every other shader, after `#version 330`, VERTEX or FRAGMENT, and HIGH_QUALITY or LOW_QUALITY.
// All colours are sRGB with premultiplied alpha.

// A map is a factor in xy and an offset in zw. Pixels count from the viewport's top left.
layout(std140) uniform Frame {
    vec4 clip_from_pixel;
    vec4 lights_from_pixel;
    vec4 directions_from_pixel;
    vec4 backdrop_from_pixel;
    vec4 mirror_from_pixel;
    vec4 tile_from_pixel;
    vec4 ambient;
    // The middle of the view in tiles, then the time in seconds.
    vec4 camera;
};

// The quad's picture.
uniform sampler2D colours;
// Its normal's x and y (up) in red and green, and its glow in blue.
uniform sampler2D surface;
// Half the sum of all lights.
uniform sampler2D lights;
// How much of that comes from the right, the left, below and above.
uniform sampler2D directions;
// The background, whose alpha is 1 where it hides the stars.
uniform sampler2D backdrop;
// The sprites near crystal.
uniform sampler2D mirror;

vec2 mapped(vec4 map, vec2 pixel) {
    return pixel * map.xy + map.zw;
}

#ifdef VERTEX
layout(location = 0) in vec2 in_pixel;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_tint;
layout(location = 3) in vec4 in_extra;
// Where the picture's x and y axes point on the screen.
layout(location = 4) in vec4 in_axes;
#endif
