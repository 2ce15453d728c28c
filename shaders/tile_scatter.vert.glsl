// One instance for each job, over its tile's texels in the atlas.
{{template "tile_jobs.glsl"}}
flat out ivec2 block;

void main() {
    block = ivec2((gl_InstanceID & 255) * 2, (gl_InstanceID >> 8) * 44 + 6);
    vec2 corner = vec2(ownHome(gl_InstanceID) + ivec2((gl_VertexID & 1) * 32, gl_VertexID >> 1));
    gl_Position = vec4(2 * corner / vec2(textureSize(cells, 0)) - 1, 0, 1);
}
