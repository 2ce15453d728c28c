// A pass over tiles. Each invocation walks down one tile and its halo.
layout(local_size_x = {{.Group}}) in;
layout(rgba32ui, binding = 0) writeonly uniform uimage2D target;
layout(rgba32ui, binding = 1) writeonly uniform uimage2D reports;
uniform int generations;
{{template "tile_jobs.glsl"}}
{{template "tile_sides.glsl"}}
{{template "rule.glsl" .}}
{{template "pipeline.glsl" .}}
const int LAG = {{.Generations}} / 2;

// In a short pass the later stages only hand their rows on.
uint settle(uint was, uint becomes, int stage, int word, int row) {
    return stage <= generations ? becomes : was;
}

void main() {
    int job = int(gl_GlobalInvocationID.x);
    if (job >= jobCount) return;
    uvec3 above = slotsAt(job, -1), beside = slotsAt(job, 0), below = slotsAt(job, 32);
    for (int row = -LAG; row < 32 + LAG; row++) {
        uvec3 slots = row < 0 ? above : row < 32 ? beside : below;
        feed(tileTexel(slots.x, row), tileTexel(slots.y, row), tileTexel(slots.z, row));
        advance();
        if (row >= LAG) {
            imageStore(target, home(beside.y) + ivec2(row - LAG, 0), drain0());
            note(row - LAG, tileTexel(beside.y, row - LAG), drain0());
        }
    }
    imageStore(reports, ivec2(job & 255, job >> 8), report());
}
