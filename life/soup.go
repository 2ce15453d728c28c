package life

import (
	"math"
	"math/bits"
)

// A Soup is a rectangle of random cells. Each cell is a pure function of the
// seed, the density and its position, so any part can be made alone, anywhere.
type Soup struct {
	Rect    Rect
	Seed    uint64
	Density float64 // the chance that a cell is alive, from 0 to 1
}

const densityBits = 16

// Threshold returns the density as soups use it: in whole 65536ths.
func (s Soup) Threshold() uint32 {
	if !(s.Density > 0) {
		return 0
	}
	return uint32(math.Round(min(s.Density, 1) * (1 << densityBits)))
}

// Read makes a Soup a Source.
func (s Soup) Read(dst *Bitmap) error {
	clear(dst.Words)
	r := dst.Rect.Intersect(s.Rect)
	columns, threshold := columnKeys(nil, dst, s.Seed), s.Threshold()
	first, last := r.X>>6-dst.Rect.X>>6, (r.Right()-1)>>6-dst.Rect.X>>6
	for y := r.Y; y < r.Bottom(); y++ {
		words, row := dst.Row(y), rowKey(y, s.Seed)
		for i := first; i <= last; i++ {
			words[i] = uint64(randomCells(columns[2*i], row, threshold)) | uint64(randomCells(columns[2*i+1], row, threshold))<<32
		}
		words[first] &= r.columnMask(r.X >> 6)
		words[last] &= r.columnMask((r.Right() - 1) >> 6)
	}
	return nil
}

// Occupied makes a Soup a Source.
func (s Soup) Occupied() ([]Rect, error) { return []Rect{s.Rect}, nil }

// randomCells draws 32 cells at once. Each binary digit of the density, from
// the last, halves the chance so far (0) or halves what it lacks of one (1).
func randomCells(column, row key, threshold uint32) uint32 {
	if threshold == 1<<densityBits {
		return math.MaxUint32
	}
	var cells uint32
	for digit := uint32(bits.TrailingZeros32(threshold)); digit < densityBits; digit++ {
		coins := mix(mix(column.a+row.a+digit*golden) ^ column.b ^ row.b)
		if threshold>>digit&1 != 0 {
			cells |= coins
		} else {
			cells &= coins
		}
	}
	return cells
}
