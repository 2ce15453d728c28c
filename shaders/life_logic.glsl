// Steps a torus of 64x8 cells in registers, to time the logic alone.
{{template "rule.glsl" .}}
uniform int turns;

uvec4 shade(ivec2 at) {
{{- range $y := 8}}{{range $x := 2}}
    uint c{{$y}}{{$x}} = uint(at.x + {{$y}} * at.y + {{$x}}) * (0x9e3779b9u + {{$y}}{{$x}}0000u);
{{- end}}{{end}}
    for (int i = 0; i < turns; i++) {
    {{- range $y := 8}}
        uvec2 s{{$y}}0 = rowSum(c{{$y}}1, c{{$y}}0, c{{$y}}1), s{{$y}}1 = rowSum(c{{$y}}0, c{{$y}}1, c{{$y}}0);
    {{- end}}
    {{- range $pair := 4}}{{range $x := 2}}{{$a := mul $pair 2}}{{$b := add $a 1}}
        c{{$a}}{{$x}} = next(s{{$a}}{{$x}}, s{{$b}}{{$x}}, s{{if $pair}}{{add $a -1}}{{else}}7{{end}}{{$x}}, c{{$a}}{{$x}});
        c{{$b}}{{$x}} = next(s{{$a}}{{$x}}, s{{$b}}{{$x}}, s{{if lt $b 7}}{{add $b 1}}{{else}}0{{end}}{{$x}}, c{{$b}}{{$x}});
    {{- end}}{{end}}
    }
    return uvec4(0u{{range $y := 8}} + c{{$y}}0 + c{{$y}}1{{end}});
}
