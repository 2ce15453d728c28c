package sugarscape

// weather is rule G, with what the seasons and diffusion make of it.
func (w *World) weather() Weather {
	c := &w.config
	weather := Weather{Fallow: c.fallow, Diffuse: c.diffusion.due(w.generation)}
	for r := range c.resourceCount() {
		for half := range weather.Growth[r] {
			if c.seasons.grows(half, w.generation) {
				weather.Growth[r][half] = uint32(c.resources[r].growback)
			}
		}
	}
	return weather
}

// SetGrowback changes the key "growback" in a running world.
func (w *World) SetGrowback(value string) error { return w.config.Set("growback", value) }
