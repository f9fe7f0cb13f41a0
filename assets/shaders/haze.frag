// Light in the air, added to the background. It is what makes shadows show as shafts.

noperspective in vec2 pixel;
noperspective in vec4 tint;
out vec4 result;

void main() {
    vec3 light = texture(lights, mapped(lights_from_pixel, pixel)).rgb * 2.0;
    result = vec4(light * tint.rgb / (1.0 + 0.8 * max(light.r, max(light.g, light.b))), 0.0);
}
