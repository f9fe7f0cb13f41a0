// A crystal block: each facet shows its own piece of the sky, and each face mirrors the sprites before it.
// extra holds the distances in tiles to its left, right and top faces.

noperspective in vec2 pixel;
noperspective in vec2 uv;
noperspective in vec4 tint;
noperspective in vec4 extra;
out vec4 result;

// How deep into the block a reflection shows, in tiles.
const float DEPTH = 3.0;

vec3 scatter(vec2 cell) {
    vec3 seed = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
    seed += dot(seed, seed.yxz + 33.33);
    return fract((seed.xxy + seed.yzz) * seed.zyx);
}

float stars(vec2 at) {
    vec3 star = scatter(floor(at));
    vec2 off = abs(fract(at) - 0.25 - 0.5 * star.xy);
    float twinkle = 0.6 + 0.4 * sin(camera.z * 2.0 + star.x * 40.0);
    float rays = max(1.0 - length(off) * 4.0, 0.0) * max(1.0 - min(off.x, off.y) * 22.0, 0.0);
    return (max(1.0 - length(off) * 11.0, 0.0) + rays) * star.z * star.z * twinkle * 1.6;
}

vec4 reflection(vec2 towards_face, float depth, vec2 bend) {
    vec2 at = mapped(mirror_from_pixel, pixel + (towards_face * depth * 2.0 + bend) / tile_from_pixel.xy);
    float within = float(all(equal(at, clamp(at, 0.0, 1.0))));
    return texture(mirror, at) * within * max(1.0 - depth / DEPTH, 0.0);
}

void main() {
    vec4 colour = texture(colours, uv) * tint;
    vec2 lean = (texture(surface, uv).xy * 2.0 - 1.0) * vec2(1.0, -1.0);
    vec2 tile = mapped(tile_from_pixel, pixel);
    vec2 from_camera = tile - camera.xy;

    vec3 light = texture(lights, mapped(lights_from_pixel, pixel)).rgb * 2.0;
    vec3 body = colour.rgb * (mix(ambient.rgb, vec3(1.0), 0.6) + light * 0.25);
    // Facets catch the sky one after another as the camera passes.
    float glint = sin(dot(from_camera, vec2(0.45, 0.3)) + dot(lean, vec2(9.0, 6.0)));
    body += colour.rgb * max(glint - 0.55, 0.0);
    body += vec3(0.8, 0.95, 1.0) * stars((tile - camera.xy * 0.35) * 1.7 + floor(lean * 6.0 + 0.5) * 7.3) * colour.a;

    vec2 bend = lean * 0.12;
    vec4 seen = reflection(vec2(-1.0, 0.0), extra.x, bend) + reflection(vec2(1.0, 0.0), extra.y, bend)
        + reflection(vec2(0.0, -1.0), extra.z, bend);
    result = vec4(body * (1.0 - 0.75 * min(seen.a, 1.0)) + seen.rgb * vec3(0.72, 0.8, 0.85) * colour.a, colour.a);
}
