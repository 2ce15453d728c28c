package gpu

import "github.com/lifescape-sim/lifescape/life"

// maxSlabCells keeps a pass over one slab far shorter than the two seconds
// after which desktop drivers reset a busy GPU.
const maxSlabCells = 1 << 30

// slabLimit returns the widest and tallest slab that suits a grid on a device.
func slabLimit(grid life.Rect, maxTextureSize int) (width, height int64) {
	// Cuts are rounded to whole texels, and ghosts add to each side.
	const slack = 4*texelWidth + 2*ghostDepth
	width = min(grid.Width, int64(maxTextureSize)*texelWidth-slack, 1<<18)
	return width, min(int64(maxTextureSize)*texelHeight-slack, maxSlabCells/width)
}

// cut divides a grid into nearly equal parts of about the given size at most.
// They meet at the edges of texels, so their hashes add up.
func cut(grid life.Rect, width, height int64) []life.Rect {
	edges := func(start, length, most int64) []int64 {
		count := ceilDiv(length, most)
		at := []int64{start}
		for i := int64(1); i < count; i++ {
			at = append(at, (start+i*length/count)&^(texelWidth-1))
		}
		return append(at, start+length)
	}
	xs, ys := edges(grid.X, grid.Width, width), edges(grid.Y, grid.Height, height)
	var parts []life.Rect
	for j, y := range ys[:len(ys)-1] {
		for i, x := range xs[:len(xs)-1] {
			parts = append(parts, life.Rect{X: x, Y: y, Width: xs[i+1] - x, Height: ys[j+1] - y})
		}
	}
	return parts
}

// A seam fills some of one slab's ghosts from another slab, or from itself.
type seam struct {
	to, from *slab
	ghosts   life.Rect
	dx, dy   int64 // from a ghost to the cell that it shows
}

// planSeams returns the copies that fill all ghosts to a depth. East and west
// come first, so that north and south carry the corners with them.
func planSeams(slabs []*slab, topology life.Topology, depth int64) []seam {
	grid := topology.Bounds()
	var seams []seam
	for _, vertical := range []bool{false, true} {
		for _, to := range slabs {
			for _, from := range slabs {
				for turn := int64(-1); turn <= 1; turn++ {
					if turn != 0 && !topology.IsTorus() || turn == 0 && from == to {
						continue
					}
					s, shown := seam{to: to, from: from}, from.own
					switch {
					case !vertical && from.own.Y == to.own.Y:
						s.dx = turn * grid.Width
					case vertical && from.own.X == to.own.X:
						s.dy = turn * grid.Height
						shown.X, shown.Width = shown.X-depth, shown.Width+2*depth
					default:
						continue
					}
					if s.ghosts = shown.Move(-s.dx, -s.dy).Intersect(to.own.Grow(depth)); !s.ghosts.Empty() {
						seams = append(seams, s)
					}
				}
			}
		}
	}
	return seams
}

func (s seam) fill(copier shader) {
	copier.Use()
	copier.Sampler("cells", s.to.front.ID)
	copier.Sampler("source", s.from.front.ID)
	s.to.setRect(copier.Program, "rect", s.ghosts)
	copier.Ints("offset", int(s.to.held.X+s.dx-s.from.held.X), int(s.to.held.Y+s.dy-s.from.held.Y))
	s.to.update(copier, s.to.texels(s.ghosts))
}
