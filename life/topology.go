package life

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// MaxSide is the greatest width or height of a bounded grid, as in Golly.
const MaxSide = 2_000_000_000

// A Topology is the shape of a world: its size, and how its edges are joined.
// Topologies can be compared with ==. The zero Topology is the unbounded plane.
type Topology struct {
	kind byte // Golly's letter, or 0 for the unbounded plane

	// x describes the width and the top and bottom edges, which run along it;
	// y describes the height and the left and right edges.
	x, y side
}

type side struct {
	length  int64 // 0 is infinite
	twisted bool
	shift   int64
}

// Torus returns a grid whose opposite edges are joined.
func Torus(width, height int64) (Topology, error) { return finite('T', width, height) }

// Plane returns a grid beyond whose edges all cells are dead.
func Plane(width, height int64) (Topology, error) { return finite('P', width, height) }

func finite(kind byte, width, height int64) (Topology, error) {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return Topology{}, fmt.Errorf("a grid cannot be %dx%d: each side must be from 1 to %d", width, height, MaxSide)
	}
	return Topology{kind, side{length: width}, side{length: height}}, nil
}

// Size returns the width and height. Zero stands for infinite.
func (t Topology) Size() (width, height int64) { return t.x.length, t.y.length }

// Finite reports whether both the width and the height are finite.
func (t Topology) Finite() bool { return t.x.length > 0 && t.y.length > 0 }

// IsTorus reports whether t is what Torus returns for its size.
func (t Topology) IsTorus() bool {
	return t.kind == 'T' && t.Finite() && t.x.shift == 0 && t.y.shift == 0
}

// IsPlane reports whether t is what Plane returns for its size.
func (t Topology) IsPlane() bool { return t.kind == 'P' && t.Finite() }

// Bounds returns the grid's cells. An infinite side reaches MaxCoordinate.
func (t Topology) Bounds() Rect {
	extent := func(s side) int64 {
		if s.length == 0 {
			return 2*MaxCoordinate + 1
		}
		return s.length
	}
	return Centred(extent(t.x), extent(t.y))
}

// Check returns an error unless r lies on the grid.
func (t Topology) Check(r Rect) error {
	if !r.In(t.Bounds()) {
		return fmt.Errorf("the rectangle %v is off the grid, which is %v", r, t.Bounds())
	}
	return nil
}

// Wrap returns the cell that is seen at (x, y), which is on the grid or touches
// it. Beyond an edge that is joined to nothing, ok is false.
func (t Topology) Wrap(x, y int64) (wrappedX, wrappedY int64, ok bool) {
	across, along := t.x.crossing(x), t.y.crossing(y)
	corner := across != 0 && along != 0
	switch {
	case across == 0 && along == 0:
		return x, y, true
	case t.kind == 'P':
		return 0, 0, false
	case corner && (t.kind == 'C' || t.kind == 'S'):
		return x - across, y - along, true
	case t.kind == 'S':
		return y - along, x - across, true
	}
	if along != 0 {
		x = t.x.carry(x, along)
	}
	if across != 0 {
		y = t.y.carry(y, across)
	}
	return t.x.fold(x), t.y.fold(y), true
}

// crossing returns -1, 0 or 1 for a coordinate before, on or after the grid.
func (s side) crossing(v int64) int64 {
	switch first := -(s.length / 2); {
	case s.length > 0 && v < first:
		return -1
	case s.length > 0 && v >= first+s.length:
		return 1
	}
	return 0
}

// carry returns where a coordinate along this edge lands on the opposite edge.
func (s side) carry(v, direction int64) int64 {
	if s.twisted {
		return s.length - 1 - 2*(s.length/2) - v - s.shift
	}
	return v + direction*s.shift
}

func (s side) fold(v int64) int64 {
	if s.length == 0 {
		return v
	}
	return ((v+s.length/2)%s.length+s.length)%s.length - s.length/2
}

// String returns the suffix that follows a rule, such as ":T100,80", or nothing
// for the unbounded plane.
func (t Topology) String() string {
	switch t.kind {
	case 0:
		return ""
	case 'S':
		return fmt.Sprintf(":S%d", t.x.length)
	}
	format := func(s side) string {
		text := strconv.FormatInt(s.length, 10)
		if s.twisted && t.kind == 'K' {
			text += "*"
		}
		if s.shift != 0 {
			text += fmt.Sprintf("%+d", s.shift)
		}
		return text
	}
	return fmt.Sprintf(":%c%s,%s", t.kind, format(t.x), format(t.y))
}

var suffixNotation = regexp.MustCompile(`^([PTKCS])(\d+)(\*?)([+-]\d+)?(?:,(\d+)(\*?)([+-]\d+)?)?$`)

func parseTopology(suffix string) (Topology, error) {
	m := suffixNotation.FindStringSubmatch(strings.ToUpper(strings.Join(strings.Fields(suffix), "")))
	if m == nil {
		return Topology{}, fmt.Errorf("cannot read the topology %.60q: write P, T, K, C or S and a size, such as :T100,80", ":"+suffix)
	}
	t := Topology{kind: m[1][0], x: parseSide(m[2:5]), y: parseSide(m[5:8])}
	if m[5] == "" {
		t.y.length = t.x.length
	}
	if err := t.validate(); err != nil {
		return Topology{}, fmt.Errorf("topology %.60q: %w", ":"+suffix, err)
	}
	return t.canonical(), nil
}

func parseSide(fields []string) side {
	// A missing number reads as 0, and an overlong one as the limit of an int64.
	length, _ := strconv.ParseInt(fields[0], 10, 64)
	shift, _ := strconv.ParseInt(fields[2], 10, 64)
	return side{length, fields[1] == "*", shift}
}

func (t Topology) validate() error {
	shifted := t.x.shift != 0 || t.y.shift != 0
	switch {
	case max(t.x.length, t.y.length, t.x.shift, t.y.shift) > MaxSide || min(t.x.shift, t.y.shift) < -MaxSide:
		return fmt.Errorf("a side or a shift can be at most %d", MaxSide)
	case (t.x.twisted || t.y.twisted) && t.kind != 'K', t.x.twisted && t.y.twisted:
		return errors.New("* marks the one twisted side of a Klein bottle, as in :K100*,80")
	case shifted && t.kind != 'T' && t.kind != 'K':
		return errors.New("only a torus or a Klein bottle can be shifted")
	case t.x.shift != 0 && t.y.shift != 0:
		return errors.New("only one side can be shifted")
	case !t.Finite() && (shifted || t.kind != 'T' && t.kind != 'P'):
		return errors.New("only a plane or an unshifted torus can have an infinite side")
	case t.kind == 'S' && t.x.length != t.y.length:
		return errors.New("a sphere has one size, as in :S100")
	case t.kind == 'K' && (t.x.shift != 0 && !t.x.twisted || t.y.shift != 0 && t.x.twisted):
		return errors.New("only the twisted side of a Klein bottle can be shifted")
	}
	return nil
}

// canonical gives each shape one representation, the one that Golly gives it.
func (t Topology) canonical() Topology {
	if t.x.length == 0 && t.y.length == 0 {
		return Topology{}
	}
	t.x.twisted = t.x.twisted || t.kind == 'C'
	t.y.twisted = t.kind == 'C' || t.kind == 'K' && !t.x.twisted
	for _, s := range []*side{&t.x, &t.y} {
		if s.shift == 0 {
			continue
		}
		s.shift %= s.length
		// On a twisted side of even length every shift counts as 1, and on an odd one as none.
		if s.twisted && s.shift != 0 {
			s.shift = 1 - s.length%2
		}
	}
	return t
}
