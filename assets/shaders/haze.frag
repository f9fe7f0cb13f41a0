// Light in the air before the background, which is what makes shadows show as shafts. tint.rgb is how brightly it
// shows, and tint.a how much of the background the dark hides where no light falls.

noperspective in vec2 pixel;
noperspective in vec4 tint;
out vec4 result;

void main() {
    vec3 light = texture(lights, mapped(lights_from_pixel, pixel)).rgb * 2.0;
    float strongest = max(max(light.r, light.g), max(light.b, 0.001));
    float softened = strongest / (1.0 + 0.6 * strongest);
    // A pale light would only turn the night grey, so its colour is deepened.
    vec3 hue = light / strongest;
    result = vec4(hue * hue * hue * tint.rgb * softened, tint.a * max(1.0 - softened * 0.9, 0.0));
}
