package sugarscape_test

import (
	"fmt"
	"log"

	"github.com/lifescape-sim/lifescape/cpuref"
	"github.com/lifescape-sim/lifescape/sugarscape"
)

// This runs the base scenario with short-sighted agents. For a field on a GPU,
// call gpu.Device.NewField from Options.NewField.
func Example() {
	config, _, err := sugarscape.Scenario("sugarscape")
	if err == nil {
		err = config.Set("vision", "1-2")
	}
	if err != nil {
		log.Fatal(err)
	}
	world, err := sugarscape.New(config, sugarscape.Options{NewField: cpuref.NewField})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	for world.Generation() < 100 {
		if err := world.Step(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(world.Population())
	// Output: 206
}
