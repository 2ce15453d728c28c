in vec2 offset;
flat in vec4 colour;
flat in float radius;
flat in int shape; // a picture.Shape
out vec4 result;

// How far a point is outside a shape of radius 1.
float outside(vec2 p) {
    vec2 q = abs(p);
    float box = max(q.x, q.y), disc = length(p);
    switch (shape) {
    case 0: return disc - 0.86;
    case 1: return box - 0.76;
    case 2: return max(p.y - 0.8, 0.875 * q.x - 0.484 * p.y - 0.47);
    case 3: return 0.7071 * (q.x + q.y - 1.02);
    case 4: return abs(disc - 0.88) - 0.12;
    case 5: return abs(box - 0.86) - 0.14;
    case 6: return box - 1;
    }
    return q.y - 1;
}

void main() {
    float pixels = outside(offset / radius) * radius;
    // A citizen has a dark rim once it is large enough, so that it shows on any grey.
    float rim = shape < 4 ? clamp(pixels + 0.75 + 0.06 * radius, 0, 1) * clamp(radius / 2 - 1.2, 0, 0.75) : 0;
    result = vec4(colour.rgb * (1 - rim), colour.a * clamp(0.5 - pixels, 0, 1));
}
