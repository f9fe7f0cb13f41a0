// Works out at the corners whatever changes slowly enough across a lit quad: at low quality, all of the light.
// in_extra holds how strongly it takes light at low quality, its glow, and how much light and glow reach it.

noperspective out vec2 uv;
noperspective out vec4 tint;
#ifdef HIGH_QUALITY
noperspective out vec2 lights_uv;
// Where the light comes from, in the normal map's axes.
noperspective out vec2 towards;
noperspective out float glow;
noperspective out float exposure;
#endif

void main() {
    uv = in_uv;
    tint = in_tint;
#ifdef HIGH_QUALITY
    glow = in_extra.y;
    exposure = in_extra.z;
    lights_uv = mapped(lights_from_pixel, in_pixel);
    vec4 sides = textureLod(directions, mapped(directions_from_pixel, in_pixel), 0.0);
    vec2 from = (sides.xz - sides.yw) / (length(sides) + 0.03);
    towards = vec2(dot(from, in_axes.xy), -dot(from, in_axes.zw));
#else
    vec3 light = textureLod(lights, mapped(lights_from_pixel, in_pixel), 0.0).rgb * 2.0;
    light *= in_extra.x * in_extra.z / (1.0 + 0.4 * light);
    tint.rgb *= mix(ambient.rgb + light, vec3(1.0), in_extra.y);
#endif
    gl_Position = vec4(mapped(clip_from_pixel, in_pixel), 0.0, 1.0);
}
