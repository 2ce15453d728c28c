// Several generations of a finite grid. Each invocation holds a block of cells
// in registers. A work group is a stack of blocks, which trade their top and
// bottom rows through shared memory. The stack's own ends are its halo.
layout(local_size_x = {{.Group}}) in;
layout(rgba32ui, binding = 0) writeonly uniform uimage2D target;
uniform usampler2D cells;
uniform ivec4 area; // the texels to write: x, y, width, height
uniform ivec4 grid;
{{template "cells.glsl"}}
{{template "rule.glsl" .}}
{{template "strip.glsl" .}}
{{$words := .Words}}{{$rows := .Rows}}{{$pairs := half .Rows}}
const int GROUP = {{.Group}}, HALO = {{.Generations}} / 2, USEFUL = GROUP * {{$pairs}} - 2 * HALO;

// Generations use the two halves in turn, which saves a barrier.
{{range $w := $words}}shared uint tops{{$w}}[2 * GROUP], bottoms{{$w}}[2 * GROUP];
{{end}}
void main() {
    int lane = int(gl_LocalInvocationID.x), above = (lane + GROUP - 1) % GROUP, below = (lane + 1) % GROUP;
    ivec2 first = area.xy + ivec2(gl_WorkGroupID.xy) * ivec2({{.Texels}}, USEFUL);
    ivec2 at = first + ivec2(0, lane * {{$pairs}} - HALO), end = min(area.xy + area.zw, first + ivec2({{.Texels}}, USEFUL));

    // Rows are numbered from 1, between the neighbours' rows 0 and {{add $rows 1}}.
{{- range $p := $pairs}}
    feed({{range $t := add $.Texels 2}}{{if $t}}, {{end}}fetch(cells, at + ivec2({{add $t -1}}, {{$p}})){{end}});
    {{- range $w := $words}}
    uint c{{add (mul $p 2) 1}}_{{$w}} = upper{{$w}}, c{{add (mul $p 2) 2}}_{{$w}} = lower{{$w}};
    {{- end}}
{{- end}}

    for (int generation = 0; generation < {{.Generations}}; generation++) {
        int turn = (generation & 1) * GROUP;
    {{- range $w := $words}}
        tops{{$w}}[turn + lane] = c1_{{$w}};
        bottoms{{$w}}[turn + lane] = c{{$rows}}_{{$w}};
    {{- end}}
        memoryBarrierShared();
        barrier();
    {{- range $w := $words}}
        uint c0_{{$w}} = bottoms{{$w}}[turn + above], c{{add $rows 1}}_{{$w}} = tops{{$w}}[turn + below];
    {{- end}}
    {{- range $p := add $pairs 1}}
        {{- range $i := 2}}{{$y := add (mul $p 2) $i}}{{range $w := $words}}{{$east := add $w 1}}
        uvec2 s{{$y}}_{{$w}} = rowSum({{if $w}}c{{$y}}_{{add $w -1}}{{else}}0u{{end}}, c{{$y}}_{{$w}}, {{if lt $east $words}}c{{$y}}_{{$east}}{{else}}0u{{end}});
        {{- end}}{{end}}
        {{- if $p}}{{$b := mul $p 2}}{{$a := add $b -1}}{{range $w := $words}}{{range $i := 2}}{{$y := add $a $i}}
        c{{$y}}_{{$w}} = next(s{{$a}}_{{$w}}, s{{$b}}_{{$w}}, s{{add (add $a -1) (mul $i 3)}}_{{$w}}, c{{$y}}_{{$w}})
            {{- if $.Walled}} & columnMask(grid, at.x * 64 - 16 + {{$w}} * 32) & rowMask(grid, at.y * 2 + {{$y}} - 1){{end}};
        {{- end}}{{end}}{{end}}
    {{- end}}
    }
{{range $p := $pairs}}
    if (at.y >= first.y && at.y < end.y) {
    {{- range $w := $words}}
        upper{{$w}} = c{{add (mul $p 2) 1}}_{{$w}}, lower{{$w}} = c{{add (mul $p 2) 2}}_{{$w}};
    {{- end}}
    {{- range $t := $.Texels}}
        if (at.x + {{$t}} < end.x) imageStore(target, at + ivec2({{$t}}, 0), drain{{$t}}());
    {{- end}}
    }
    at.y++;
{{- end}}
}
