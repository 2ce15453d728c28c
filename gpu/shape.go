package gpu

import "fmt"

// A shape is one way to lay out the work of a pass. Shader templates read it.
//
// With no Rows, each invocation walks down a strip of its own. With Rows, each
// holds that many in registers, and a group trades edges through shared memory.
type shape struct {
	Generations int // in a pass: 1, or even and at most ghostDepth
	Texels      int // the width of an invocation's cells
	Group       int // invocations in a work group
	Unroll      int // texel rows in one turn of a strip's loop
	Rows        int
}

var (
	singleStep = shape{Generations: 1}
	shortStrip = shape{Generations: 4, Texels: 1, Group: 32, Unroll: 1}
)

// Words returns how many 32-bit words span the shape and its halos.
func (s shape) Words() int { return 2*s.Texels + 1 }

func (s shape) file() string {
	if s.Rows > 0 {
		return "life_block.comp"
	}
	return "life_strip.comp"
}

func (s shape) String() string {
	switch width := s.Texels * texelWidth; {
	case s == singleStep:
		return "single step"
	case s.Rows > 0:
		return fmt.Sprintf("%d generations on blocks of %dx%d, in groups of %d", s.Generations, width, s.Rows, s.Group)
	default:
		return fmt.Sprintf("%d generations on strips of %d, in groups of %d, unrolled %d", s.Generations, width, s.Group, s.Unroll)
	}
}

// quickShape returns the shape for short jobs, which is the one that compiles soonest.
func quickShape(stage Stage) shape {
	if stage == Fragment {
		return singleStep
	}
	return shortStrip
}

// shapes returns those worth timing on a device. The first does well untimed. A
// GPU has to keep all its cells in registers, where a CPU can spill to its cache.
func (i Info) shapes() []shape {
	if i.Software {
		return []shape{
			{Generations: 16, Texels: 2, Group: 8, Unroll: 2},
			{Generations: 16, Texels: 4, Group: 8, Unroll: 1},
			{Generations: 8, Texels: 2, Group: 8, Unroll: 2},
			{Generations: 16, Texels: 2, Group: 8, Rows: 32},
			{Generations: 16, Texels: 2, Group: 32, Rows: 16},
		}
	}
	return []shape{
		{Generations: 8, Texels: 1, Group: 64, Unroll: 1},
		{Generations: 12, Texels: 1, Group: 64, Unroll: 2},
		{Generations: 6, Texels: 2, Group: 64, Unroll: 2},
		{Generations: 16, Texels: 1, Group: 32, Rows: 16},
		{Generations: 16, Texels: 2, Group: 32, Rows: 16},
		{Generations: 16, Texels: 2, Group: 64, Rows: 8},
		{Generations: 16, Texels: 2, Group: 32, Rows: 24},
		{Generations: 16, Texels: 4, Group: 64, Rows: 8},
		{Generations: 16, Texels: 4, Group: 32, Rows: 16},
	}
}
