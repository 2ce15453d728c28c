// Package scan walks a world of any size in reading order, a band of rows at a
// time, so that it can be saved, compared or copied without being held whole.
package scan

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/lifescape-sim/lifescape/life"
)

// BandHeight is the most rows in a band. Bands start at its multiples.
const BandHeight = 64

// Layout yields, from north to south, the bands that rects touch. A band is
// rectangles from west to east that share no word and span the same rows.
func Layout(rects []life.Rect) iter.Seq[[]life.Rect] {
	return func(yield func([]life.Rect) bool) {
		starting := map[int64][]life.Rect{}
		for _, r := range rects {
			if top := r.Y &^ (BandHeight - 1); !r.Empty() {
				starting[top] = append(starting[top], r)
			}
		}
		tops := slices.Sorted(maps.Keys(starting))
		var open []life.Rect
		for top := int64(0); len(tops) > 0 || len(open) > 0; top += BandHeight {
			if len(open) == 0 {
				top = tops[0]
			}
			if len(tops) > 0 && tops[0] == top {
				open, tops = append(open, starting[top]...), tops[1:]
				slices.SortFunc(open, func(a, b life.Rect) int { return cmp.Compare(a.X, b.X) })
			}
			if !yield(band(open, top)) {
				return
			}
			open = slices.DeleteFunc(open, func(r life.Rect) bool { return r.Bottom() <= top+BandHeight })
		}
	}
}

func band(open []life.Rect, top int64) []life.Rect {
	first, end := top+BandHeight, top
	for _, r := range open {
		first, end = min(first, max(r.Y, top)), max(end, min(r.Bottom(), top+BandHeight))
	}
	var parts []life.Rect
	for _, r := range open {
		r.Y, r.Height = first, end-first
		if last := len(parts) - 1; last >= 0 && r.X>>6 <= parts[last].Right()>>6 {
			parts[last] = parts[last].Union(r)
		} else {
			parts = append(parts, r)
		}
	}
	return parts
}

// Bands calls visit with the cells of each band of src's Layout.
func Bands(src life.Source, visit func(band []*life.Bitmap) error) error {
	rects, err := src.Occupied()
	if err != nil {
		return err
	}
	for parts := range Layout(rects) {
		band, err := Read(src, parts)
		if err != nil {
			return err
		}
		if err := visit(band); err != nil {
			return err
		}
	}
	return nil
}

// Read returns the cells in each of the rectangles.
func Read(src life.Source, rects []life.Rect) ([]*life.Bitmap, error) {
	bitmaps := make([]*life.Bitmap, len(rects))
	for i, r := range rects {
		bitmaps[i] = life.NewBitmap(r)
		if err := src.Read(bitmaps[i]); err != nil {
			return nil, err
		}
	}
	return bitmaps, nil
}

// Parts calls visit with each bitmap of each band.
func Parts(src life.Source, visit func(*life.Bitmap) error) error {
	return Bands(src, func(band []*life.Bitmap) error {
		for _, part := range band {
			if err := visit(part); err != nil {
				return err
			}
		}
		return nil
	})
}
