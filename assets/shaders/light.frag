// One light with its soft shadows. With DIRECTION, where it comes from in place of its colour.
// uv is the place in radii from the light. extra holds its row of the shadow map and its radius in tiles.

noperspective in vec2 uv;
noperspective in vec4 tint;
noperspective in vec4 extra;
out vec4 result;

const int RAYS = 256;
// Light dies away over this many tiles before the end of a ray.
const float FADE = 0.55;

void main() {
    float away = length(uv);
    float left = max(1.0 - away, 0.0);
    float strength = left * left * (1.25 + 1.1 * away);

    // Eight neighbouring rays, weighted by how near each passes.
    float ray = (atan(uv.y, uv.x + 1e-6) * 0.15915494 + 0.5) * float(RAYS) - 0.5;
    int first = int(floor(ray)) - 3;
    int row = int(extra.x + 0.5);
    vec4 before = texelFetch(colours, ivec2(first & (RAYS - 1), row), 0);
    vec4 after = texelFetch(colours, ivec2((first + 4) & (RAYS - 1), row), 0);
    float steepness = extra.y / FADE;
    float between = fract(ray);
    float seen = dot(clamp((before - away) * steepness, 0.0, 1.0), vec4(1.0, 2.0, 3.0, 4.0) - between)
        + dot(clamp((after - away) * steepness, 0.0, 1.0), vec4(3.0, 2.0, 1.0, 0.0) + between);
    strength *= seen / 16.0;

#ifdef DIRECTION
    vec2 from = -uv / (away + 0.3 / extra.y);
    result = max(vec4(from.x, -from.x, from.y, -from.y), 0.0) * strength * dot(tint.rgb, vec3(0.25));
#else
    result = vec4(tint.rgb * strength * 0.5, 0.0);
#endif
}
