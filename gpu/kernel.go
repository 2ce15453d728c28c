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
		k.Program, err = d.computeProgram(opengl.Expand(spec, s.file()))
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
		small.shape, small.chosen = s, true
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
	setArea(k.Program, area)
	across := ceilDiv(area.Dx(), k.Texels)
	if k.Rows > 0 {
		k.Dispatch(across, ceilDiv(area.Dy(), k.Group*k.Rows/texelHeight-k.Generations), s.back)
		return
	}
	// Tall strips waste less on their halos, but there must be enough of them.
	const shortest, tallest = 16, 512
	down := max(ceilDiv(k.parallelism, across), ceilDiv(area.Dy(), tallest))
	height := max(ceilDiv(area.Dy(), down), shortest)
	k.Ints("stripHeight", height)
	k.Dispatch(ceilDiv(across*ceilDiv(area.Dy(), height), k.Group), 1, s.back)
}
