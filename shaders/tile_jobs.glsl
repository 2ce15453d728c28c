// Jobs are three texels each, and 256 make a row. A job's first nine words are
// the slots of a tile and its neighbours, in reading order.
{{template "atlas.glsl"}}
uniform usampler2D jobs, cells;
uniform int jobCount;

uvec4 jobTexel(int job, int i) {
    job = min(job, jobCount - 1);
    return texelFetch(jobs, ivec2((job & 255) * 3 + i, job >> 8), 0);
}

ivec2 ownHome(int job) {
    return home(jobTexel(job, 1).x);
}

// The slots of the row of three tiles that holds a texel row of the middle one.
uvec3 slotsAt(int job, int row) {
    uvec4 a = jobTexel(job, 0), b = jobTexel(job, 1);
    return row < 0 ? a.xyz : row < 32 ? uvec3(a.w, b.xy) : uvec3(b.zw, jobTexel(job, 2).x);
}

uvec4 tileTexel(uint slot, int row) {
    return texelFetch(cells, home(slot) + ivec2(row & 31, 0), 0);
}
