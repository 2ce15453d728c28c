package gpu

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/lifescape-sim/lifescape/internal/selfcheck"
	"github.com/lifescape-sim/lifescape/life"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openDevice(t *testing.T) *Device {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	d, err := Open(Best)
	check(t, err)
	t.Cleanup(func() { d.Close() })
	return d
}

func TestGridsOfManySlabs(t *testing.T) {
	d := openDevice(t)
	for _, stage := range []Stage{Compute, Fragment} {
		for _, suffix := range []string{"T701,203", "P701,203", "T130,301", "T900,17"} {
			rule, topology, _ := life.ParseRule("Life:" + suffix)
			g, err := d.newGridOfSlabs(stage, rule, topology, 200, 70)
			check(t, err)
			if err := selfcheck.Life(g, rule, topology, 41); err != nil || len(g.slabs) < 5 {
				t.Errorf("%v on %s in %d slabs: %v", stage, suffix, len(g.slabs), err)
			}
			g.Close()
		}
	}
}

// Between them these take each template through each of its branches.
func TestShapes(t *testing.T) {
	d := openDevice(t)
	hardware := Info{}.shapes()
	for i, s := range []shape{Info{Software: true}.shapes()[0], hardware[0], hardware[2], hardware[3], hardware[5]} {
		rule, topology, _ := life.ParseRule([]string{"Life:T333,1100", "B0356/S1278:P333,1100"}[i%2])
		g, err := d.newGrid(Compute, rule, topology)
		check(t, err)
		g.shape, g.chosen = s, true
		if err := selfcheck.Life(g, rule, topology, 39); err != nil {
			t.Errorf("%v: %v", s, err)
		}
		g.Close()
	}
}

func TestRememberedShape(t *testing.T) {
	d := openDevice(t)
	topology, _ := life.Torus(1024, 1024)
	shapeFor := func(generations int64, cache func(file string)) shape {
		g, err := d.newGrid(Compute, life.Rule{}, topology)
		check(t, err)
		defer g.Close()
		file, _ := g.cacheFile()
		check(t, os.RemoveAll(file))
		check(t, os.MkdirAll(filepath.Dir(file), 0o755))
		cache(file)
		_, err = g.Prepare(generations)
		check(t, err)
		return g.shape
	}
	holding := func(text string) func(string) {
		return func(file string) { check(t, os.WriteFile(file, []byte(text), 0o644)) }
	}
	usual, other := d.info.shapes()[0], d.info.shapes()[2]
	const short, long = 10, 1 << 20
	for i, c := range [][2]shape{
		{shapeFor(short, holding(other.String())), shortStrip},
		{shapeFor(long, holding(other.String()+"\n")), other},
		{shapeFor(long, holding("\x00rubbish")), usual},
		{shapeFor(long, func(file string) { check(t, os.Mkdir(file, 0o755)) }), usual},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d takes %v, want %v", i, c[0], c[1])
		}
	}
}

func TestTuningRemembersAWinner(t *testing.T) {
	d := openDevice(t)
	d.candidates = []shape{shortStrip, {Generations: 2, Texels: 1, Group: 8, Rows: 2}, {Generations: 4, Texels: 1, Group: 1 << 20, Unroll: 1}}
	topology, _ := life.Torus(64, 64)
	g, err := d.newGrid(Compute, life.Rule{}, topology)
	check(t, err)
	defer g.Close()
	_, err = g.Prepare(1 << 50)
	check(t, err)
	file, _ := g.cacheFile()
	if text, _ := os.ReadFile(file); !slices.Contains(d.candidates[:2], g.shape) || strings.TrimSpace(string(text)) != g.shape.String() {
		t.Errorf("%v won, and the cache holds %q", g.shape, text)
	}
}

func TestAFailedDeviceGivesNoAnswer(t *testing.T) {
	d := openDevice(t)
	topology, _ := life.Torus(64, 64)
	g, err := d.newGrid(Fragment, life.Rule{}, topology)
	check(t, err)
	defer g.Close()
	d.context.Do(func() { gl.Enable(0xdead) })
	if stepErr := g.Step(1); stepErr == nil {
		t.Error("an OpenGL error went unnoticed")
	} else if _, err := g.Summary(); !errors.Is(err, stepErr) {
		t.Errorf("after %v, Summary gives %v", stepErr, err)
	}
}

func TestAWrongKernelIsRefused(t *testing.T) {
	d := openDevice(t)
	seeds, _, _ := life.ParseRule("B2/S")
	topology, _ := life.Torus(64, 64)
	for _, rule := range []life.Rule{seeds, {}} {
		e, err := d.NewLife(Fragment, rule, topology)
		check(t, err)
		e.Close()
	}
	var steppers []string
	for source := range d.programs {
		if strings.Contains(source, "Sums sums") {
			steppers = append(steppers, source)
		}
	}
	d.programs[steppers[0]], d.programs[steppers[1]] = d.programs[steppers[1]], d.programs[steppers[0]]
	clear(d.checked)
	if _, err := d.NewLife(Fragment, life.Rule{}, topology); !strings.Contains(fmt.Sprint(err), "self-check") {
		t.Errorf("a kernel for another rule gives %v", err)
	}
}

func TestAnyGoroutineMayCall(t *testing.T) {
	d := openDevice(t)
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			e, err := d.NewLife(Fragment, life.Rule{}, selfcheck.Grid(false))
			if err == nil {
				defer e.Close()
				err = selfcheck.Life(e, life.Rule{}, selfcheck.Grid(false), 20)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}
