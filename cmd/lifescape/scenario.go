package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lifescape-sim/lifescape/internal/world"
)

func scenarioCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scenario [WORLD]",
		Short: "Print a Sugarscape scenario with each key explained, as a start for your own",
		Example: `  lifescape scenario sugarscape-seasons > mine.toml
  lifescape scenario saved.snap`,
		Args: worlds(0, 1),
	}
	shape := addWorldFlags(cmd, "grid", "seed", "set")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		origin, err := resolveScenario(shape.requestFor(args, "sugarscape"))
		if err == nil {
			_, err = fmt.Print(origin.Config.TOML())
		}
		return err
	}
	return cmd
}

func resolveScenario(request world.Request) (*world.SugarscapeOrigin, error) {
	origin, err := request.Resolve()
	scenario, ok := origin.(*world.SugarscapeOrigin)
	if err == nil && !ok {
		err = fmt.Errorf("%s is a world of Life; name a Sugarscape scenario", request.World)
	}
	return scenario, err
}
