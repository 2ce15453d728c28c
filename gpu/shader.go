package gpu

import (
	"fmt"
	"image"

	"github.com/lifescape-sim/lifescape/internal/opengl"
)

// A shader computes each texel of an area on its own. The same GLSL function
// runs in either stage.
type shader struct {
	*opengl.Program
	stage Stage
}

// shader returns the program for a texel function, ready for its uniforms.
func (d *Device) shader(stage Stage, function string) (shader, error) {
	var program *opengl.Program
	var err error
	if stage == Compute {
		program, err = d.computeProgram(opengl.Source("texel.comp") + function)
	} else {
		program, err = d.drawProgram(opengl.Source("cover.vert"), opengl.Source("texel.frag")+function)
	}
	return shader{program, stage}, err
}

func (s shader) run(target *opengl.Texture, area image.Rectangle) {
	if s.stage == Fragment {
		target.Target(area)
		s.Cover()
		return
	}
	const groupSize, mostGroups = 64, 65535
	groups := ceilDiv(area.Dx()*area.Dy(), groupSize)
	rows := ceilDiv(groups, mostGroups)
	setArea(s.Program, area)
	s.Dispatch(ceilDiv(groups, rows), rows, target)
}

func setArea(p *opengl.Program, area image.Rectangle) {
	p.Ints("area", area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}

func (d *Device) computeProgram(source string) (*opengl.Program, error) {
	return d.program(source, func() (*opengl.Program, error) { return opengl.NewCompute(source) })
}

func (d *Device) drawProgram(vertex, fragment string) (*opengl.Program, error) {
	return d.program(vertex+fragment, func() (*opengl.Program, error) { return opengl.NewProgram(vertex, fragment) })
}

func (d *Device) program(key string, compile func() (*opengl.Program, error)) (*opengl.Program, error) {
	program := d.programs[key]
	if program == nil {
		var err error
		if program, err = compile(); err != nil {
			return nil, err
		}
		d.programs[key] = program
	}
	program.Use()
	return program, nil
}

// checkOnce runs a kernel's self-check the first time that it is asked for.
func (d *Device) checkOnce(kernel string, check func() error) error {
	err, done := d.checked[kernel]
	if !done {
		d.checked[kernel] = nil // the check itself uses the kernel
		if err = check(); err != nil {
			err = fmt.Errorf("%s failed its self-check on %s: %w; use another engine or driver", kernel, d.info.Name, err)
		}
		d.checked[kernel] = err
	}
	return err
}

// A pingPong is the texture that holds the current state, and the one that the
// next state is drawn into.
type pingPong struct{ front, back *opengl.Texture }

func newPingPong(width, height int) (p pingPong, err error) {
	if p.front, err = opengl.NewTexture(opengl.Words, width, height); err != nil {
		return pingPong{}, err
	}
	if p.back, err = opengl.NewTexture(opengl.Words, width, height); err != nil {
		p.release()
		return pingPong{}, err
	}
	return p, nil
}

func (p *pingPong) swap() { p.front, p.back = p.back, p.front }

// update runs a shader that reads the front over an area of the front. No
// shader may read its own target, so the result goes by way of the back.
func (p *pingPong) update(s shader, area image.Rectangle) {
	s.run(p.back, area)
	p.front.CopyFrom(p.back, area)
}

func (p *pingPong) release() {
	p.front.Release()
	p.back.Release()
}

func ceilDiv[T int | int64](a, b T) T { return (a + b - 1) / b }
