package gpu_test

import (
	"fmt"
	"log"

	"github.com/lifescape-sim/lifescape/gpu"
	"github.com/lifescape-sim/lifescape/life"
	"github.com/lifescape-sim/lifescape/patterns"
)

// This steps a soup on a torus, in shaders.
func ExampleDevice_NewLife() {
	device, err := gpu.Open(gpu.Best)
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()

	torus, _ := life.Torus(1024, 1024)
	engine, err := device.NewLife(gpu.Fragment, life.Rule{}, torus)
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	soup := patterns.Pattern{Cells: life.Soup{Rect: torus.Bounds(), Seed: 1, Density: 0.5}}
	if err := soup.Load(engine); err != nil {
		log.Fatal(err)
	}
	if err := engine.Step(100); err != nil {
		log.Fatal(err)
	}
	summary, err := engine.Summary()
	fmt.Println(summary.Population, err)
	// Output: 99153 <nil>
}
