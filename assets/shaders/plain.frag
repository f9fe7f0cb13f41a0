// A picture that takes no light. extra.x turns it white.

in vec2 uv;
in vec4 tint;
in vec4 extra;
out vec4 result;

void main() {
    vec4 colour = texture(colours, uv);
    result = mix(colour * tint, colour.a * vec4(vec3(max(tint.a, tint.g)), tint.a), extra.x);
}
