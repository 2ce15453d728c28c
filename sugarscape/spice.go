package sugarscape

func (c *Config) spiceKeys() []key {
	return append([]key{{"spice.enabled", flag{&c.spice}, "A second resource. Agents need both, and move to raise their welfare."}},
		c.resources[spice].keys("spice.", "spice", "the sugar map's mirror image")...)
}

func (w *World) foundSpice(t *traits, d *dice) {
	r := &w.config.resources[spice]
	if metabolism, endowment := d.within(r.metabolism), d.within(r.endowment); w.config.spice {
		t.spiceMetabolism, t.spice = uint8(metabolism), Amount(endowment)*Unit
	}
}

// welfare ranks positive holdings as sugar^(m1/m) * spice^(m2/m) does.
func welfare(held goods, needs [2]int64) int64 {
	return needs[sugar]*log2(int64(held[sugar])) + needs[spice]*log2(int64(held[spice]))
}
