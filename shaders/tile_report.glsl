// Compares each job's tile with what it has become.
{{template "tile_jobs.glsl"}}
{{template "tile_sides.glsl"}}
uniform usampler2D stepped;

uvec4 shade(ivec2 at) {
    ivec2 first = ownHome(at.y * 256 + at.x);
    for (int row = 0; row < 32; row++) {
        note(row, texelFetch(cells, first + ivec2(row, 0), 0), texelFetch(stepped, first + ivec2(row, 0), 0));
    }
    return report();
}
