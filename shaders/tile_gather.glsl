// Lays tiles out for life_step, each with its halo, in blocks of 2x44 texels.
// The halo is 32 cells on each side and 12 above and below.
{{template "tile_jobs.glsl"}}

uvec4 shade(ivec2 at) {
    int row = at.y % 44 - 6;
    uvec3 slots = slotsAt(at.y / 44 * 256 + at.x / 2, row);
    uvec2 pair = (at.x & 1) == 0 ? slots.xy : slots.yz;
    uvec4 west = tileTexel(pair.x, row), east = tileTexel(pair.y, row);
    return uvec4(west.y, east.x, west.w, east.z);
}
