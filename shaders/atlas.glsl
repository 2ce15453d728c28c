// An atlas holds tiles of 64x64 cells. A tile's 32 texels lie side by side, top
// first, so that it is contiguous in memory, and 256 tiles make a row.
ivec2 home(uint slot) {
    return ivec2((slot & 255u) * 32u, slot >> 8);
}
