// Two rows of a strip of words, which has 16 extra cells on each side. Those go
// wrong from the outside in, one cell a generation, and are not stored.
{{range $w := .Words}}uint upper{{$w}}, lower{{$w}};
{{end}}
// Takes the strip's texels and one on each side, and shifts them by 16 cells.
void feed({{range $t := add .Texels 2}}{{if $t}}, {{end}}uvec4 t{{$t}}{{end}}) {
{{- range $t := add .Texels 1}}
    upper{{mul $t 2}} = t{{$t}}.y >> 16 | t{{add $t 1}}.x << 16;
    lower{{mul $t 2}} = t{{$t}}.w >> 16 | t{{add $t 1}}.z << 16;
{{- if $t}}
    upper{{add (mul $t 2) -1}} = t{{$t}}.x >> 16 | t{{$t}}.y << 16;
    lower{{add (mul $t 2) -1}} = t{{$t}}.z >> 16 | t{{$t}}.w << 16;
{{- end}}
{{- end}}
}

// The finished texels, shifted back.
{{range $t := .Texels}}{{$a := mul $t 2}}{{$b := add $a 1}}{{$c := add $a 2}}
uvec4 drain{{$t}}() {
    return uvec4(upper{{$a}}, upper{{$b}}, lower{{$a}}, lower{{$b}}) >> 16 | uvec4(upper{{$b}}, upper{{$c}}, lower{{$b}}, lower{{$c}}) << 16;
}
{{end}}
