// Notes which sides of a tile have changed and which are alive, as a
// tiles.Report does. Each vector has changed cells in xy and live ones in zw.
uvec4 topRows = uvec4(0), allRows = uvec4(0), bottomRows = uvec4(0);

void note(int row, uvec4 was, uvec4 now) {
    uvec4 changed = was ^ now, both = uvec4(changed.xy | changed.zw, now.xy | now.zw);
    allRows |= both;
    topRows |= row < 6 ? both : uvec4(0);
    bottomRows |= row >= 26 ? both : uvec4(0);
}

uvec2 across(uvec4 rows) {
    return min(rows.xz << 20, 1u) | min(rows.xz | rows.yw, 1u) << 1 | min(rows.yw >> 20, 1u) << 2;
}

uvec4 report() {
    return uvec4(across(topRows) | across(allRows) << 3 | across(bottomRows) << 6, 0, 0);
}
