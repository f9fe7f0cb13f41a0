// A rounded rectangle. uv is the place in pixels from its middle. extra holds half its size, the radius of its
// corners and the softness of its edge; axes.x is the width of its rim, or 0 to fill it.

noperspective in vec2 uv;
noperspective in vec4 tint;
noperspective in vec4 extra;
noperspective in vec4 axes;
out vec4 result;

void main() {
    vec2 corner = abs(uv) - extra.xy + extra.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - extra.z;
    if (axes.x > 0.0) {
        outside = max(outside, -outside - axes.x);
    }
    result = tint * (1.0 - smoothstep(-0.5, 0.5, outside / extra.w));
}
