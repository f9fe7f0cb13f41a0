// Looks up at the corners whatever changes slowly enough across a lit quad.

out vec2 uv;
out vec4 tint;
// The flash, the glow, and how much light and glow reach it.
out vec3 extra;
#ifdef HIGH_QUALITY
out vec2 lights_uv;
// Where the light comes from, in the normal map's axes.
out vec2 towards;
#else
out vec3 corner_light;
#endif

void main() {
    uv = in_uv;
    tint = in_tint;
    extra = in_extra.xyz;
#ifdef HIGH_QUALITY
    lights_uv = mapped(lights_from_pixel, in_pixel);
    vec4 sides = textureLod(directions, mapped(directions_from_pixel, in_pixel), 0.0);
    vec2 from = (sides.xz - sides.yw) / (length(sides) + 0.03);
    towards = vec2(dot(from, in_axes.xy), -dot(from, in_axes.zw));
#else
    corner_light = textureLod(lights, mapped(lights_from_pixel, in_pixel), 0.0).rgb * 2.0 * in_extra.z;
#endif
    gl_Position = vec4(mapped(clip_from_pixel, in_pixel), 0.0, 1.0);
}
