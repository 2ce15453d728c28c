package gpu

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lifescape-sim/lifescape/internal/safefile"
	"github.com/lifescape-sim/lifescape/life"
)

// thresholds returns the cell updates from which a job repays compiling a large
// kernel, and those from which it repays timing them all.
func (i Info) thresholds() (compile, tune float64) {
	if i.Software {
		return 4e9, 4e12
	}
	return 1e11, 2e14
}

func (g *grid) work(generations int64) float64 {
	bounds := g.topology.Bounds()
	return float64(generations) * float64(bounds.Width) * float64(bounds.Height)
}

// Prepare makes a grid a life.Preparer.
func (g *grid) Prepare(n int64) (int64, error) {
	err := g.do(func() error {
		if _, worthTuning := g.device.info.thresholds(); g.stage == Compute && g.work(n) >= worthTuning {
			g.tune()
		}
		g.chooseShape(n)
		for _, generations := range []int64{n, min(n, int64(shortStrip.Generations))} {
			if _, err := g.kernel(g.shapeFor(generations)); err != nil {
				return err
			}
		}
		return nil
	})
	return int64(g.shape.Generations), err
}

// chooseShape moves on from the quick shape, if that many generations repay it.
func (g *grid) chooseShape(generations int64) {
	if worthCompiling, _ := g.device.info.thresholds(); g.chosen || g.work(generations) < worthCompiling {
		return
	}
	g.shape, g.chosen = g.device.candidates[0], true
	if best, ok := g.remembered(); ok {
		g.shape = best
	}
}

// tune times each shape, unless the winner is known. Only a shape that passes
// its self-check can be stepped, so no other can win.
func (g *grid) tune() {
	if _, ok := g.remembered(); ok {
		return
	}
	side := int64(1 << 15)
	if g.device.info.Software {
		side = 1 << 12
	}
	topology, _ := life.Torus(side, side)
	best, bestRate := g.shape, 0.0
	for _, s := range g.device.candidates {
		if rate, err := g.device.timeShape(s, g.rule, topology); err == nil && rate > bestRate {
			best, bestRate = s, rate
		}
	}
	if bestRate == 0 {
		return
	}
	g.shape, g.chosen = best, true
	if file, err := g.cacheFile(); err == nil && os.MkdirAll(filepath.Dir(file), 0o755) == nil {
		// With no cache, the next long job is merely timed again.
		_ = safefile.Write(file, func(w io.Writer) error {
			_, err := fmt.Fprintln(w, best)
			return err
		})
	}
}

// timeShape returns the generations a second that a shape steps, at best.
func (d *Device) timeShape(s shape, rule life.Rule, topology life.Topology) (rate float64, err error) {
	trial, err := d.newGrid(Compute, rule, topology)
	if err != nil {
		return 0, err
	}
	defer trial.Close()
	trial.shape, trial.chosen = s, true
	err = trial.Sow(life.Soup{Rect: topology.Bounds(), Density: 0.5})
	const generations = 96 // a whole number of passes for every shape
	for i := 0; i < 5 && err == nil; i++ {
		start := time.Now()
		err = trial.Step(generations)
		rate = max(rate, generations/time.Since(start).Seconds())
	}
	return rate, err
}

// cacheFile names a file for the driver, the shapes on offer and the kind of rule.
func (g *grid) cacheFile() (string, error) {
	dir, err := os.UserCacheDir()
	info := g.device.info
	key := sha256.Sum256(fmt.Appendln(nil, info.Name, info.Driver, g.device.candidates, g.rule == life.Rule{}))
	return filepath.Join(dir, "lifescape", fmt.Sprintf("kernel-%x.txt", key[:8])), err
}

// remembered returns the cached winner, if it is a shape that works.
func (g *grid) remembered() (shape, bool) {
	file, err := g.cacheFile()
	if err != nil {
		return shape{}, false
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > 1<<10 {
		return shape{}, false
	}
	name, _ := os.ReadFile(file)
	for _, s := range g.device.candidates {
		if s.String() == strings.TrimSpace(string(name)) {
			_, err := g.kernel(s)
			return s, err == nil
		}
	}
	return shape{}, false
}
