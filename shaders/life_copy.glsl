// Copies a rectangle of cells from any offset. This is how ghost cells are filled.
{{template "cells.glsl"}}
uniform usampler2D cells, source;
uniform ivec4 rect;
uniform ivec2 offset; // from a cell here to its place in source

// The 32 cells of source from a place eastwards.
uint word(ivec2 cell) {
    ivec2 at = cell >> ivec2(6, 1);
    uvec4 west = fetch(source, at), east = fetch(source, at + ivec2(1, 0));
    uvec3 row = (cell.y & 1) == 0 ? uvec3(west.xy, east.x) : uvec3(west.zw, east.z);
    uvec2 pair = (cell.x & 32) == 0 ? row.xy : row.yz;
    int shift = cell.x & 31;
    return pair.x >> shift | pair.y << 1 << (31 - shift);
}

uvec4 shade(ivec2 at) {
    ivec2 from = at * TEXEL + offset;
    uvec4 copied = uvec4(word(from), word(from + ivec2(32, 0)), word(from + ivec2(0, 1)), word(from + ivec2(32, 1)));
    uvec4 mask = texelMask(rect, at);
    return copied & mask | fetch(cells, at) & ~mask;
}
