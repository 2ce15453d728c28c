package patterns

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
)

// An Entry is a pattern in the catalogue.
type Entry struct {
	Name    string
	Aliases []string
	Kind    string // "still life", "oscillator", "spaceship", "gun" or "methuselah"
	Period  int    // 0 for a methuselah
	About   string

	rle string
}

//go:embed catalogue.tsv
var catalogue string

// Catalogue returns the built-in patterns, grouped by kind.
func Catalogue() []Entry {
	var entries []Entry
	for _, line := range strings.Split(strings.TrimSpace(catalogue), "\n")[1:] {
		fields := strings.Split(line, "\t")
		period, _ := strconv.Atoi(fields[3])
		entries = append(entries, Entry{fields[0], strings.Fields(fields[1]), fields[2], period, fields[4], fields[5]})
	}
	return entries
}

// Lookup finds an entry by its name or an alias, in any case, with spaces or hyphens.
func Lookup(name string) (Entry, bool) {
	name = strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(name))
	for _, entry := range Catalogue() {
		if entry.Name == name || slices.Contains(entry.Aliases, name) {
			return entry, true
		}
	}
	return Entry{}, false
}

// Pattern returns the entry's cells.
func (e Entry) Pattern() (*Pattern, error) {
	p, err := Read(strings.NewReader(e.rle))
	if err == nil {
		p.Name, p.Comments = e.Name, []string{e.About}
	}
	return p, err
}
