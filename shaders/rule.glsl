// The two-bit count of each cell and its left and right neighbours.
uvec2 rowSum(uint west, uint cells, uint east) {
    uint left = cells << 1 | west >> 31, right = cells >> 1 | east << 31;
    uint odd = left ^ right;
    return uvec2(odd ^ cells, (left & right) | (odd & cells));
}

// The next state of 32 cells, whose own row is a or b. Two calls with the same
// a and b share gates. The gates come from internal/circuit.
uint next(uvec2 a, uvec2 b, uvec2 c, uint alive) {
    uint w0 = a.x, w1 = a.y, w2 = b.x, w3 = b.y, w4 = c.x, w5 = c.y, w6 = alive, w7 = ~0u;
{{- range .Circuit.Gates}}
    uint w{{.Out}} = w{{.A}} {{if eq .Op "&^"}}& ~{{else}}{{.Op}} {{end}}w{{.B}};
{{- end}}
    return w{{.Circuit.Out}};
}
