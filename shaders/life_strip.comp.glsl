// Several generations of a finite grid. Each invocation takes one strip.
layout(local_size_x = {{.Group}}) in;
layout(rgba32ui, binding = 0) writeonly uniform uimage2D target;
uniform usampler2D cells;
uniform ivec4 area; // the texels to write: x, y, width, height
uniform ivec4 grid;
uniform int stripHeight;
{{template "cells.glsl"}}
{{template "rule.glsl" .}}
{{template "pipeline.glsl" .}}
const int LAG = {{.Generations}} / 2;

ivec2 at; // the first texel being fed

uint settle(uint was, uint becomes, int stage, int word, int row) {
    return becomes{{if .Walled}} & columnMask(grid, at.x * 64 - 16 + word * 32) & rowMask(grid, at.y * 2 + row - stage){{end}};
}

void main() {
    int across = (area.z + {{.Texels}} - 1) / {{.Texels}}, strip = int(gl_GlobalInvocationID.x);
    ivec2 first = area.xy + ivec2(strip % across * {{.Texels}}, strip / across * stripHeight), end = area.xy + area.zw;
    int bottom = min(first.y + stripHeight, end.y);
    for (at = first - ivec2(0, LAG); at.y < bottom + LAG;) {
    {{- range .Unroll}}
        feed({{range $t := add $.Texels 2}}{{if $t}}, {{end}}fetch(cells, at + ivec2({{add $t -1}}, 0)){{end}});
        advance();
        {{- range $t := $.Texels}}
        if (at.y - LAG >= first.y && at.y - LAG < bottom && at.x + {{$t}} < end.x) imageStore(target, at + ivec2({{$t}}, -LAG), drain{{$t}}());
        {{- end}}
        at.y++;
    {{- end}}
    }
}
