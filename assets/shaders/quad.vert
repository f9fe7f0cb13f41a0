// Hands a quad's corners on as they are.

noperspective out vec2 pixel;
noperspective out vec2 uv;
noperspective out vec4 tint;
noperspective out vec4 extra;
noperspective out vec4 axes;

void main() {
    pixel = in_pixel;
    uv = in_uv;
    tint = in_tint;
    extra = in_extra;
    axes = in_axes;
    gl_Position = vec4(mapped(clip_from_pixel, in_pixel), 0.0, 1.0);
}
