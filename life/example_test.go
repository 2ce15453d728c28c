package life_test

import (
	"fmt"

	"github.com/lifescape-sim/lifescape/life"
)

func ExampleParseRule() {
	rule, topology, err := life.ParseRule("HighLife:T100,80")
	fmt.Println(rule, topology.Bounds(), err)
	// Output: B36/S23 100x80 at (-50, -40) <nil>
}
