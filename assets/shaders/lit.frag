// A picture under the ambient colour and the lights.

in vec2 uv;
in vec4 tint;
in vec3 extra;
#ifdef HIGH_QUALITY
in vec2 lights_uv;
in vec2 towards;
#else
in vec3 corner_light;
#endif
out vec4 result;

void main() {
    vec4 colour = texture(colours, uv) * tint;
#ifdef HIGH_QUALITY
    vec3 relief = texture(surface, uv).rgb;
    float facing = max(0.9 + 2.2 * dot(relief.xy * 2.0 - 1.0, towards), 0.1);
    vec3 light = texture(lights, lights_uv).rgb * (2.0 * extra.z * facing);
    float glow = max(extra.y, relief.b * extra.z);
#else
    vec3 light = corner_light;
    float glow = extra.y;
#endif
    // Dark rock needs much light to show any, while a pale cloak would burn out.
    light *= 1.7 - 1.4 * min(dot(colour.rgb, vec3(0.5)) / max(colour.a, 0.01), 1.0);
    vec3 lit = colour.rgb * mix(ambient.rgb + light, vec3(1.0), glow);
    result = vec4(mix(lit, vec3(colour.a), extra.x), colour.a);
}
