package world

import "github.com/lifescape-sim/lifescape/patterns"

// Soup names the world of random cells.
const Soup = "soup"

// An Entry is a world that can be asked for by name.
type Entry struct {
	Name    string   `json:"name"`
	Model   string   `json:"model"`
	Kind    string   `json:"kind"`
	Aliases []string `json:"aliases"`
	About   string   `json:"about"`
}

// Catalogue lists the built-in worlds, grouped by kind.
func Catalogue() []Entry {
	var entries []Entry
	for _, p := range patterns.Catalogue() {
		entries = append(entries, Entry{p.Name, lifeModel, p.Kind, append([]string{}, p.Aliases...), p.About})
	}
	return append(entries, Entry{Soup, lifeModel, "random", []string{}, "Random cells, from --seed, --density and --soup-size."})
}

// Names lists the names and aliases of the built-in worlds.
func Names() []string {
	var names []string
	for _, entry := range Catalogue() {
		names = append(append(names, entry.Name), entry.Aliases...)
	}
	return names
}
