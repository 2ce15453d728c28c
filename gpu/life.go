package gpu

import "github.com/lifescape-sim/lifescape/life"

// NewLife returns an empty world that steps on the device. The engine is also a
// life.Recaller.
func (d *Device) NewLife(stage Stage, rule life.Rule, topology life.Topology) (life.Engine, error) {
	if err := d.info.Supports(stage); err != nil {
		return nil, err
	}
	if err := rule.Check(topology); err != nil {
		return nil, err
	}
	g, err := d.newGrid(stage, rule, topology)
	if err != nil {
		return nil, err
	}
	return g, nil
}
