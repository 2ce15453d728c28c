package patterns

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lifescape-sim/lifescape/life"
)

var (
	extendedRLE = regexp.MustCompile(`(?i)^#CXRLE\b`)
	positionKey = regexp.MustCompile(`(?i)\bPos\s*=\s*([^\s,]*)\s*,?\s*(\S*)`)
	generation  = regexp.MustCompile(`(?i)\bGen\s*=\s*(\S*)`)
	plainKey    = regexp.MustCompile(`(?i)^!\s*(name|rule)\s*:\s*(.*)`)
	historyRule = regexp.MustCompile(`(?i)^([^:]+?)\s*history\s*(:.*)?$`)
)

// readComment takes in a line that starts with # or !.
func (p *parser) readComment(line string) error {
	if extendedRLE.MatchString(line) {
		return p.readExtendedRLE(line)
	}
	letter, rest := "C", strings.TrimSpace(line[1:])
	if m := plainKey.FindStringSubmatch(line); m != nil {
		letter, rest = strings.ToUpper(m[1][:1]), m[2]
		if _, _, err := life.ParseRule(rest); letter == "R" && err != nil && strings.Contains(rest, " ") {
			letter, rest = "C", line[1:] // a sentence about the rule
		}
	} else if line[0] == '#' && len(line) > 1 && (len(line) == 2 || line[2] == ' ' || line[2] == '\t') {
		letter, rest = strings.ToUpper(line[1:2]), strings.TrimSpace(line[2:])
	}
	corner := coordinate.FindStringSubmatch(rest)
	switch {
	case letter == "N" && p.Name == "":
		p.Name = rest
	case (letter == "P" || letter == "R") && corner != nil:
		return p.setCorner(corner[1], corner[2])
	case letter == "R":
		return p.setRule(rest)
	case letter == "G":
		return p.setGeneration(rest)
	default:
		if p.commentBytes += len(line); p.commentBytes > maxProseBytes {
			return p.errorf("the comments pass the limit of %d MiB", maxProseBytes>>20)
		}
		p.Comments = append(p.Comments, rest)
	}
	return nil
}

func (p *parser) readExtendedRLE(line string) error {
	if m := positionKey.FindStringSubmatch(line); m != nil {
		if err := p.setCorner(m[1], m[2]); err != nil {
			return err
		}
	}
	if m := generation.FindStringSubmatch(line); m != nil {
		return p.setGeneration(m[1])
	}
	return nil
}

func (p *parser) setCorner(x, y string) (err error) {
	p.positioned = true
	p.left, p.top, err = p.parsePoint(x, y)
	return err
}

func (p *parser) setGeneration(number string) (err error) {
	if p.Generation, err = p.parseCoordinate(strings.ReplaceAll(number, ",", "")); err == nil && p.Generation < 0 {
		return p.errorf("the generation cannot be negative")
	}
	return err
}

func (p *parser) setRule(text string) (err error) {
	m := historyRule.FindStringSubmatch(text)
	if p.history = m != nil; p.history {
		if p.Rule, p.Topology, err = life.ParseRule(m[1] + m[2]); err == nil {
			return nil
		}
	}
	if p.Rule, p.Topology, err = life.ParseRule(text); err != nil {
		return p.errorf("%w", err)
	}
	return nil
}

// alive reports whether a numbered state is a live cell.
func (p *parser) alive(state int) (bool, error) {
	const boundary = 6
	warning := "LifeHistory's history and marks are dropped: odd states are live cells, and even ones dead"
	switch {
	case state < 2:
		return state == 1, nil
	case !p.history || state > boundary:
		return false, p.errorf("state %d does not exist in this pattern's rule", state)
	case state == boundary:
		warning = "LifeHistory's boundary cells are read as dead cells, so the pattern may run differently"
	}
	if !slices.Contains(p.Warnings, warning) {
		p.Warnings = append(p.Warnings, warning)
	}
	return state%2 == 1, nil
}
