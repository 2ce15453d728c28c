package testkit

import (
	"errors"

	"github.com/lifescape-sim/lifescape/internal/engine"
	"github.com/lifescape-sim/lifescape/life"
)

// Flipping returns an engine that gets the cell (x, y) wrong each time that
// another period of generations has passed.
func Flipping(e *engine.Engine, period, x, y int64) *engine.Engine {
	faulty := *e
	faulty.NewLife = func(rule life.Rule, topology life.Topology) (life.Engine, error) {
		cells, err := e.NewLife(rule, topology)
		return &flipper{Engine: cells, period: period, cell: life.NewBitmap(life.Rect{X: x, Y: y, Width: 1, Height: 1})}, err
	}
	return &faulty
}

type flipper struct {
	life.Engine
	period, generation int64
	cell               *life.Bitmap
}

func (f *flipper) Step(n int64) (err error) {
	for x, y := f.cell.Rect.X, f.cell.Rect.Y; n > 0 && err == nil; {
		part := min(n, f.period-f.generation%f.period)
		err = f.Engine.Step(part)
		if n, f.generation = n-part, f.generation+part; f.generation%f.period == 0 {
			err = errors.Join(err, f.Read(f.cell))
			f.cell.Set(x, y, !f.cell.Get(x, y))
			err = errors.Join(err, f.Write(f.cell))
		}
	}
	return err
}
