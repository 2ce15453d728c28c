package opengl

import (
	"fmt"
	"strings"
	"sync"
	"text/template"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/lifescape-sim/lifescape/shaders"
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"add":  func(a, b int) int { return a + b },
		"mul":  func(a, b int) int { return a * b },
		"half": func(a int) int { return a / 2 },
	}).ParseFS(shaders.Files(), "*.glsl"))
})

// Expand returns the named shader files, filled in with data and joined.
func Expand[T any](data T, names ...string) string {
	var source strings.Builder
	for _, name := range names {
		if err := templates().ExecuteTemplate(&source, name+".glsl", data); err != nil {
			panic(err) // the files are embedded, so this is a mistake in the program
		}
	}
	return source.String()
}

// Source is Expand for files that take no data.
func Source(names ...string) string { return Expand(struct{}{}, names...) }

// A Program is linked shaders. Its setters act after Use.
type Program struct {
	id          uint32
	vertexArray uint32
	locations   map[string]int32
	nextUnit    int32
}

// NewProgram links a vertex and a fragment shader, as GLSL 4.10.
func NewProgram(vertex, fragment string) (*Program, error) {
	const version = "#version 410 core\n"
	return link(map[uint32]string{gl.VERTEX_SHADER: version + vertex, gl.FRAGMENT_SHADER: version + fragment})
}

func link(sources map[uint32]string) (*Program, error) {
	p := &Program{id: gl.CreateProgram(), locations: map[string]int32{}}
	log := make([]byte, 1024)
	var complaints string
	for kind, source := range sources {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.GetShaderInfoLog(shader, int32(len(log)), nil, &log[0])
		complaints += gl.GoStr(&log[0])
		gl.AttachShader(p.id, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(p.id)
	var linked int32
	if gl.GetProgramiv(p.id, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		gl.GetProgramInfoLog(p.id, int32(len(log)), nil, &log[0])
		p.Release()
		return nil, fmt.Errorf("the driver rejected a shader: %s", strings.Join(strings.Fields(complaints+gl.GoStr(&log[0])), " "))
	}
	gl.GenVertexArrays(1, &p.vertexArray)
	return p, nil
}

// Release frees the program, which may be nil.
func (p *Program) Release() {
	if p != nil {
		gl.DeleteVertexArrays(1, &p.vertexArray)
		gl.DeleteProgram(p.id)
	}
}

// Use makes p the program that is set up and run next.
func (p *Program) Use() {
	gl.UseProgram(p.id)
	p.nextUnit = 0
}

func (p *Program) location(name string) int32 {
	location, ok := p.locations[name]
	if !ok {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}

// Sampler binds a texture to a sampler.
func (p *Program) Sampler(name string, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(p.nextUnit))
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.Uniform1i(p.location(name), p.nextUnit)
	p.nextUnit++
}

// Bool sets a bool.
func (p *Program) Bool(name string, v bool) {
	var bit int32
	if v {
		bit = 1
	}
	gl.Uniform1i(p.location(name), bit)
}

// Ints sets an int, or a vector of two or four.
func (p *Program) Ints(name string, v ...int) {
	switch at := p.location(name); len(v) {
	case 1:
		gl.Uniform1i(at, int32(v[0]))
	case 2:
		gl.Uniform2i(at, int32(v[0]), int32(v[1]))
	default:
		gl.Uniform4i(at, int32(v[0]), int32(v[1]), int32(v[2]), int32(v[3]))
	}
}

// Uints sets a uint, or a vector of two or four.
func (p *Program) Uints(name string, v ...uint32) {
	switch at := p.location(name); len(v) {
	case 1:
		gl.Uniform1ui(at, v[0])
	case 2:
		gl.Uniform2ui(at, v[0], v[1])
	default:
		gl.Uniform4ui(at, v[0], v[1], v[2], v[3])
	}
}

// Floats sets a float, or a vector of two, three or four.
func (p *Program) Floats(name string, v ...float32) {
	switch at := p.location(name); len(v) {
	case 1:
		gl.Uniform1f(at, v[0])
	case 2:
		gl.Uniform2f(at, v[0], v[1])
	case 3:
		gl.Uniform3f(at, v[0], v[1], v[2])
	default:
		gl.Uniform4f(at, v[0], v[1], v[2], v[3])
	}
}

// Matrix sets a mat4, given by columns.
func (p *Program) Matrix(name string, m [16]float32) {
	gl.UniformMatrix4fv(p.location(name), 1, false, &m[0])
}

// Cover draws one triangle, which cover.vert spreads over the viewport.
func (p *Program) Cover() {
	gl.BindVertexArray(p.vertexArray)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}

// Quads draws count instances of a strip of four vertices.
func (p *Program) Quads(count int) {
	gl.BindVertexArray(p.vertexArray)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(count))
}
