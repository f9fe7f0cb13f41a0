// A picture under the ambient colour and the lights.

noperspective in vec2 uv;
noperspective in vec4 tint;
#ifdef HIGH_QUALITY
noperspective in vec2 lights_uv;
noperspective in vec2 towards;
noperspective in float glow;
noperspective in float exposure;
#endif
out vec4 result;

void main() {
    result = texture(colours, uv) * tint;
#ifdef HIGH_QUALITY
    vec3 relief = texture(surface, uv).rgb;
    float facing = max(0.9 + dot(relief.xy * 4.4 - 2.2, towards), 0.1);
    // Dark rock needs much light to show any, while a pale cloak would burn out.
    float gain = 3.0 - 2.4 * min(dot(result.rgb, vec3(0.6)), 1.0);
    vec3 light = texture(lights, lights_uv).rgb * (exposure * facing * gain);
    result.rgb *= mix(ambient.rgb + light, vec3(1.0), max(glow, relief.b * exposure));
#endif
}
