package scan

import (
	"math/bits"

	"github.com/lifescape-sim/lifescape/internal/sparse"
	"github.com/lifescape-sim/lifescape/life"
)

// Summary summarises a source, and leaves the work to it if it is an engine.
func Summary(src life.Source) (life.Summary, error) {
	if engine, ok := src.(life.Engine); ok {
		return engine.Summary()
	}
	return Sum(src)
}

// Sum summarises a source by reading all of it.
func Sum(src life.Source) (life.Summary, error) {
	var sum life.Summary
	err := Parts(src, func(part *life.Bitmap) error {
		sum = sum.Add(part.Summary())
		return nil
	})
	return sum, err
}

// Load writes the part of src that lies within a rectangle to an empty engine.
func Load(dst life.Engine, src life.Source, within life.Rect) error {
	if soup, ok := src.(life.Soup); ok {
		soup.Rect = soup.Rect.Intersect(within)
		if sower, ok := dst.(life.Sower); ok {
			return sower.Sow(soup)
		}
	}
	return Parts(Clipped(src, within), dst.Write)
}

// Tiles calls visit with each tile of an unbounded world that holds a live cell.
func Tiles(src life.Source, visit func(sparse.Key, *sparse.Tile)) error {
	type tiled interface {
		EachTile(func(sparse.Key, *sparse.Tile)) error
	}
	if t, ok := src.(tiled); ok {
		return t.EachTile(visit)
	}
	return Parts(src, func(part *life.Bitmap) error {
		for key := range sparse.Cover(part.Rect) {
			var tile sparse.Tile
			if tile.At(key).Copy(part); tile != (sparse.Tile{}) {
				visit(key, &tile)
			}
		}
		return nil
	})
}

// Runs calls visit with each unbroken run of live cells, in reading order.
func Runs(src life.Source, visit func(x, y, length int64) error) error {
	return Bands(src, func(band []*life.Bitmap) error {
		for y := band[0].Rect.Y; y < band[0].Rect.Bottom(); y++ {
			for _, part := range band {
				if err := rowRuns(part, y, visit); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func rowRuns(b *life.Bitmap, y int64, visit func(x, y, length int64) error) error {
	var start int64
	var carry uint64 // 1 while in a run
	x := b.Rect.X &^ 63
	for _, word := range b.Row(y) {
		for edges := word ^ (word<<1 | carry); edges != 0; edges &= edges - 1 {
			bit := bits.TrailingZeros64(edges)
			if word>>bit&1 != 0 {
				start = x + int64(bit)
			} else if err := visit(start, y, x+int64(bit)-start); err != nil {
				return err
			}
		}
		x, carry = x+64, word>>63
	}
	if carry != 0 {
		return visit(start, y, x-start)
	}
	return nil
}

// A Difference is a cell that is alive in only one of two worlds.
type Difference struct {
	X, Y     int64
	AliveInA bool
}

// Differences returns how many cells differ between a and b, and the first of
// them in reading order.
func Differences(a, b life.Source) (count int64, first Difference, err error) {
	err = Runs(Xor(a, b), func(x, y, length int64) error {
		if count == 0 {
			first = Difference{X: x, Y: y}
		}
		count += length
		return nil
	})
	if err != nil || count == 0 {
		return 0, first, err
	}
	cell := life.NewBitmap(life.Rect{X: first.X, Y: first.Y, Width: 1, Height: 1})
	err = a.Read(cell)
	first.AliveInA = cell.Get(first.X, first.Y)
	return count, first, err
}
