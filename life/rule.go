package life

import (
	"fmt"
	"regexp"
	"strings"
)

// A Rule decides a cell's next state from its own and its eight neighbours'.
// Rules can be compared with ==. The zero Rule is Conway's, B3/S23.
type Rule struct {
	// Bit n is set where the rule differs from Conway's for n neighbours.
	birthFlips, survivalFlips uint16
}

const conwayBirth, conwaySurvival = 1 << 3, 1<<2 | 1<<3

// Next reports whether a cell with that many live neighbours lives next.
func (r Rule) Next(alive bool, neighbours int) bool {
	counts := r.birthFlips ^ conwayBirth
	if alive {
		counts = r.survivalFlips ^ conwaySurvival
	}
	return counts>>neighbours&1 != 0
}

// String returns the rule in B/S notation.
func (r Rule) String() string {
	var birth, survival []byte
	for n := range 9 {
		if r.Next(false, n) {
			birth = append(birth, '0'+byte(n))
		}
		if r.Next(true, n) {
			survival = append(survival, '0'+byte(n))
		}
	}
	return fmt.Sprintf("B%s/S%s", birth, survival)
}

// Check returns an error if the rule cannot run on the topology.
func (r Rule) Check(t Topology) error {
	if r.Next(false, 0) && !t.Finite() {
		return fmt.Errorf("rule %v has B0, which would fill an unbounded world at once; run it on a finite grid, such as %v:T256,256", r, r)
	}
	return nil
}

var namedRules = map[string]string{
	"life":             "b3/s23",
	"conway":           "b3/s23",
	"conway'slife":     "b3/s23",
	"conwayslife":      "b3/s23",
	"highlife":         "b36/s23",
	"seeds":            "b2/s",
	"day&night":        "b3678/s34678",
	"dayandnight":      "b3678/s34678",
	"lifewithoutdeath": "b3/s012345678",
	"replicator":       "b1357/s1357",
	"2x2":              "b36/s125",
	"34life":           "b34/s34",
	"diamoeba":         "b35678/s5678",
	"maze":             "b3/s12345",
	"morley":           "b368/s245",
}

var (
	birthFirst    = regexp.MustCompile(`^b([0-8]*)(?:[/_]?s|/|$)([0-8]*)$`)
	survivalFirst = regexp.MustCompile(`^(?:s([0-8]*)(?:[/_]?b|/|$)|([0-8]*)/b?)([0-8]*)$`)
)

// otherFamilies are notations that other programs run, so that a refusal can name them.
var otherFamilies = []struct {
	name     string
	notation *regexp.Regexp
}{
	{"Generations", regexp.MustCompile(`^([bs]?\d*/[bs]?\d*/[cg]?\d+|g\d+/?b\d*/?s\d*)[hv]?$`)},
	{"Larger than Life", regexp.MustCompile(`^r\d+,`)},
	{"hexagonal", regexp.MustCompile(`^[bs\d/]+h$`)},
	{"von Neumann", regexp.MustCompile(`^[bs\d/]+v$`)},
	{"non-totalistic", regexp.MustCompile(`^(map.{20,}|[bs][\d/bs]*\d-?[aceijknqrtwyz][-\d/bsaceijknqrtwyz]*)$`)},
	{"one-dimensional", regexp.MustCompile(`^w\d+$`)},
}

// ParseRule reads a rule as people spell it (B3/S23, b3s23, 23/3, S23/B3,
// HighLife), with Golly's optional topology suffix (B3/S23:T100,80). With no
// suffix the topology is the unbounded plane.
func ParseRule(text string) (Rule, Topology, error) {
	name, suffix, hasSuffix := strings.Cut(strings.TrimSpace(text), ":")
	rule, err := parseCounts(name)
	if err != nil || !hasSuffix {
		return rule, Topology{}, err
	}
	topology, err := parseTopology(suffix)
	return rule, topology, err
}

func parseCounts(name string) (Rule, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(name), ""))
	if counts, ok := namedRules[plain]; ok {
		plain = counts
	}
	if m := birthFirst.FindStringSubmatch(plain); m != nil {
		return ruleOf(m[1], m[2]), nil
	}
	if m := survivalFirst.FindStringSubmatch(plain); m != nil {
		return ruleOf(m[3], m[1]+m[2]), nil
	}
	const advice = "give neighbour counts from 0 to 8 for birth and survival, such as B3/S23"
	for _, family := range otherFamilies {
		if family.notation.MatchString(plain) {
			return Rule{}, fmt.Errorf("rule %.60q is unsupported: it is a %s rule; %s", name, family.name, advice)
		}
	}
	return Rule{}, fmt.Errorf("rule %.60q is unsupported: %s", name, advice)
}

func ruleOf(birth, survival string) Rule {
	set := func(digits string) (counts uint16) {
		for _, digit := range digits {
			counts |= 1 << (digit - '0')
		}
		return counts
	}
	return Rule{set(birth) ^ conwayBirth, set(survival) ^ conwaySurvival}
}
