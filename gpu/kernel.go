package gpu

import (
	"fmt"
	"image"
	"runtime"

	"github.com/lifescape-sim/lifescape/internal/circuit"
	"github.com/lifescape-sim/lifescape/internal/opengl"
	"github.com/lifescape-sim/lifescape/internal/selfcheck"
	"github.com/lifescape-sim/lifescape/life"
)

// A shape is one way to lay out the work of a pass. Shader templates read it.
type shape struct {
	Generations int // in a pass: 1, or even and at most ghostDepth
	Texels      int // the width of an invocation's strip
	Group       int // invocations in a work group
	Unroll      int // texel rows in one turn of the loop
}

var (
	singleStep = shape{Generations: 1}
	shortStrip = shape{Generations: 4, Texels: 1, Group: 32, Unroll: 1}
)

func (s shape) String() string {
	if s == singleStep {
		return "single step"
	}
	return fmt.Sprintf("%d generations on strips of %d, in groups of %d, unrolled %d", s.Generations, s.Texels*texelWidth, s.Group, s.Unroll)
}

// defaultShape returns a shape that does well without being timed. A GPU has to
// keep the whole pipeline in registers, where a CPU can spill it to its cache.
func (d *Device) defaultShape(stage Stage) shape {
	switch {
	case stage == Fragment:
		return singleStep
	case d.info.Software:
		return shape{Generations: 16, Texels: 2, Group: 8, Unroll: 2}
	}
	return shape{Generations: 8, Texels: 1, Group: 64, Unroll: 1}
}

// kernelSpec is all that a stepping shader is specialised for.
type kernelSpec struct {
	shape
	Circuit circuit.Circuit
	Walled  bool // whether cells beyond the grid are kept dead
}

// A kernel advances a slab by one pass.
type kernel struct {
	shape
	shader
	parallelism int // how many invocations keep the device busy
}

// kernel returns the grid's kernel of a shape, compiled and checked.
func (g *grid) kernel(s shape) (*kernel, error) {
	if k := g.kernels[s]; k != nil {
		return k, nil
	}
	d, walled := g.device, g.topology.IsPlane()
	k := &kernel{shape: s, parallelism: 1 << 17}
	if d.info.Software {
		k.parallelism = 32 * runtime.NumCPU()
	}
	var err error
	if spec := (kernelSpec{s, circuit.For(g.rule), walled}); s == singleStep {
		k.shader, err = d.shader(g.stage, opengl.Expand(spec, "life_step"))
	} else {
		k.Program, err = d.computeProgram(opengl.Expand(spec, "life_strip.comp"))
	}
	if err != nil {
		return nil, err
	}
	sample := selfcheck.Grid(walled)
	err = d.checkOnce(fmt.Sprintf("the %v kernel (%v) for %v%v", g.stage, s, g.rule, sample), func() error {
		small, err := d.newGrid(g.stage, g.rule, sample)
		if err != nil {
			return err
		}
		defer small.Close()
		small.shape = s
		return selfcheck.Life(small, g.rule, sample, 2*int64(s.Generations))
	})
	if err != nil {
		return nil, err
	}
	g.kernels[s] = k
	return k, nil
}

// advance writes an area of the slab's back texture from its front.
func (k *kernel) advance(s *slab, area image.Rectangle, grid life.Rect) {
	k.Use()
	k.Sampler("cells", s.front.ID)
	s.setRect(k.Program, "grid", grid)
	if k.shape == singleStep {
		k.run(s.back, area)
		return
	}
	// Tall strips waste less on their halos, but there must be enough of them.
	const shortest, tallest = 16, 512
	across := ceilDiv(area.Dx(), k.Texels)
	down := max(ceilDiv(k.parallelism, across), ceilDiv(area.Dy(), tallest))
	height := max(ceilDiv(area.Dy(), down), shortest)
	setArea(k.Program, area)
	k.Ints("stripHeight", height)
	k.Dispatch(ceilDiv(across*ceilDiv(area.Dy(), height), k.Group), 1, s.back)
}
