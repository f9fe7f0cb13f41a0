// A star or a mote. extra holds how far the background's layers hide it, and how strong its rays are.

noperspective in vec2 pixel;
noperspective in vec2 uv;
noperspective in vec4 tint;
noperspective in vec4 extra;
out vec4 result;

void main() {
    vec2 at = abs(uv * 2.0 - 1.0);
    float disc = max(1.0 - length(at), 0.0);
    float core = max(1.0 - length(at) * (1.6 + 3.0 * extra.y), 0.0);
    float rays = max(1.0 - min(at.x, at.y) * 9.0, 0.0) * disc * extra.y;
    float hidden = texture(backdrop, mapped(backdrop_from_pixel, pixel)).a * extra.x;
    result = tint * (core * 1.6 + disc * disc * 0.4 + rays) * (1.0 - hidden);
}
