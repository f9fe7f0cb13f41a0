// Light in the air, added to the background. It is what makes shadows show as shafts.

noperspective in vec2 pixel;
noperspective in vec4 tint;
out vec4 result;

void main() {
    vec3 light = texture(lights, mapped(lights_from_pixel, pixel)).rgb * 2.0;
    float strongest = max(max(light.r, light.g), max(light.b, 0.001));
    // A pale light would only turn the night grey, so its colour is deepened.
    vec3 hue = light / strongest;
    result = vec4(hue * hue * hue * tint.rgb * strongest / (1.0 + 0.6 * strongest), 0.0);
}
