// A picture that takes no light. With SILHOUETTE, its shape in the colour of the tint.

noperspective in vec2 uv;
noperspective in vec4 tint;
out vec4 result;

void main() {
#ifdef SILHOUETTE
    result = texture(colours, uv).a * tint;
#elif defined(TINTED)
    // Tiled tints an art layer as if it lay on white, and then gives it back its alpha.
    vec4 colour = texture(colours, uv);
    result = vec4(colour.rgb + 1.0 - colour.a, 1.0) * colour.a * tint;
#else
    result = texture(colours, uv) * tint;
#endif
}
