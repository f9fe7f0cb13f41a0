// The background, enlarged to the screen.

noperspective in vec2 pixel;
out vec4 result;

void main() {
    result = vec4(texture(backdrop, mapped(backdrop_from_pixel, pixel)).rgb, 1.0);
}
