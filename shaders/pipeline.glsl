// Many generations in registers. An invocation walks down a strip of words, two
// rows at a time. Each generation is a stage that remembers the last two rows
// it was given, and hands two finished rows to the next, one row behind.
{{template "strip.glsl" .}}
{{$words := .Words}}
{{- range $g := .Generations}}{{range $w := $words}}
uvec2 older{{$g}}_{{$w}} = uvec2(0), newer{{$g}}_{{$w}} = uvec2(0); uint held{{$g}}_{{$w}} = 0u;
{{- end}}{{end}}

// Defined by the kernel that includes this file: it has the last word on what
// a stage, counted from 1, makes of a word in the upper (0) or lower (1) row.
uint settle(uint was, uint becomes, int stage, int word, int row);

void advance() {
{{- range $g := .Generations}}
    {
    {{- range $w := $words}}{{$west := add $w -1}}{{$east := add $w 1}}
        uvec2 c{{$w}} = rowSum({{if $w}}upper{{$west}}{{else}}0u{{end}}, upper{{$w}}, {{if lt $east $words}}upper{{$east}}{{else}}0u{{end}});
        uvec2 d{{$w}} = rowSum({{if $w}}lower{{$west}}{{else}}0u{{end}}, lower{{$w}}, {{if lt $east $words}}lower{{$east}}{{else}}0u{{end}});
    {{- end}}
    {{- range $w := $words}}{{$s := printf "%d_%d" $g $w}}
        uint b{{$w}} = held{{$s}};
        held{{$s}} = lower{{$w}};
        lower{{$w}} = settle(upper{{$w}}, next(newer{{$s}}, c{{$w}}, d{{$w}}, upper{{$w}}), {{add $g 1}}, {{$w}}, 1);
        upper{{$w}} = settle(b{{$w}}, next(newer{{$s}}, c{{$w}}, older{{$s}}, b{{$w}}), {{add $g 1}}, {{$w}}, 0);
        older{{$s}} = c{{$w}};
        newer{{$s}} = d{{$w}};
    {{- end}}
    }
{{- end}}
}
