// A picture that takes no light. With SILHOUETTE, its shape in the colour of the tint.

noperspective in vec2 uv;
noperspective in vec4 tint;
out vec4 result;

void main() {
#ifdef SILHOUETTE
    result = texture(colours, uv).a * tint;
#else
    result = texture(colours, uv) * tint;
#endif
}
