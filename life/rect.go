package life

import "fmt"

// MaxCoordinate bounds the unbounded plane: cells are placed only where |x|
// and |y| are at most this. It leaves room for any run to spread, and for any
// width or height to fit in an int64.
const MaxCoordinate = 1 << 61

// A Rect is the cells from (X, Y) up to but excluding (X+Width, Y+Height).
type Rect struct {
	X      int64 `json:"x"`
	Y      int64 `json:"y"`
	Width  int64 `json:"width"`
	Height int64 `json:"height"`
}

// Centred returns a rectangle placed as Golly places a bounded grid.
func Centred(width, height int64) Rect {
	return Rect{-(width / 2), -(height / 2), width, height}
}

// Right is the first column east of r.
func (r Rect) Right() int64 { return r.X + r.Width }

// Bottom is the first row south of r.
func (r Rect) Bottom() int64 { return r.Y + r.Height }

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool { return r.Width <= 0 || r.Height <= 0 }

// Contains reports whether r holds the cell (x, y).
func (r Rect) Contains(x, y int64) bool {
	return x >= r.X && x < r.Right() && y >= r.Y && y < r.Bottom()
}

// In reports whether every cell of r is in s.
func (r Rect) In(s Rect) bool { return r.Empty() || r.Intersect(s) == r }

// Intersect returns the cells in both r and s, or the zero Rect.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	right, bottom := min(r.Right(), s.Right()), min(r.Bottom(), s.Bottom())
	if right <= x || bottom <= y {
		return Rect{}
	}
	return Rect{x, y, right - x, bottom - y}
}

// Union returns the smallest rectangle that holds r and s.
func (r Rect) Union(s Rect) Rect {
	if r.Empty() {
		return s
	}
	if s.Empty() {
		return r
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.Right(), s.Right()) - x, max(r.Bottom(), s.Bottom()) - y}
}

// Grow returns r with n more cells on each side.
func (r Rect) Grow(n int64) Rect { return Rect{r.X - n, r.Y - n, r.Width + 2*n, r.Height + 2*n} }

// Move returns r shifted by (dx, dy).
func (r Rect) Move(dx, dy int64) Rect { return Rect{r.X + dx, r.Y + dy, r.Width, r.Height} }

// String returns r as in "3x4 at (-1, -2)".
func (r Rect) String() string { return fmt.Sprintf("%dx%d at (%d, %d)", r.Width, r.Height, r.X, r.Y) }
