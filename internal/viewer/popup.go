//go:build !headless

package viewer

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"
	"unicode"

	"gioui.org/layout"
	"gioui.org/unit"
)

// An item is a line of a menu. One that does nothing is a heading.
type item struct {
	label, hint, about string
	chosen             bool
	do                 func()
}

type menu struct {
	items   []item
	at      image.Point
	current int
	columns [][2]int // the items of each, as last laid out

	sought   string // what has been typed to find an item
	soughtAt time.Time
	pointer  image.Point // where the mouse was when it last chose
}

// openMenu pulls a menu down from a control of the toolbar, or else opens it
// beside the side panel.
func (v *viewer) openMenu(control string, items []item) {
	m := &menu{items: items, at: image.Pt(v.clear.Max.X, int(barHeight*v.scale)), pointer: image.Pt(int(v.at[0]), int(v.at[1]))}
	if x, ok := v.anchors[control]; ok {
		m.at.X = x
	} else if m.pointer.In(v.panel) || m.pointer.In(v.foot) {
		m.at = m.pointer
	}
	m.current = slices.IndexFunc(items, func(i item) bool { return i.chosen })
	if m.current < 0 {
		m.move(1)
	}
	v.menu = m
}

func (m *menu) move(by int) {
	for m.current = (m.current + by + len(m.items)) % len(m.items); m.items[m.current].do == nil; {
		m.current = (m.current + max(min(by, 1), -1) + len(m.items)) % len(m.items)
	}
}

func (v *viewer) choose(i item) {
	v.menu = nil
	i.do()
}

func (v *viewer) menuKey(key string) {
	m := v.menu
	switch key {
	case "Esc":
		v.menu = nil
	case "Enter":
		v.choose(m.items[m.current])
	case "Up":
		m.move(-1)
	case "Down", "Tab":
		m.move(1)
	case "Left", "Right":
		if from := slices.IndexFunc(m.columns, func(c [2]int) bool { return m.current < c[1] }); from >= 0 {
			to := m.columns[(from+map[string]int{"Left": len(m.columns) - 1, "Right": 1}[key])%len(m.columns)]
			m.current = min(to[0]+m.current-m.columns[from][0], to[1]-1) - 1
			m.move(1)
		}
	default:
		// Letters are for finding an item.
		isLetter := key == "" || len(key) == 1 && unicode.IsLetter(rune(key[0]))
		if i := slices.IndexFunc(m.items, func(i item) bool { return i.hint == key }); i >= 0 && !isLetter {
			v.choose(m.items[i])
		}
	}
}

// seek goes to the item that best matches what is being typed.
func (m *menu) seek(typed string) {
	if time.Since(m.soughtAt) > time.Second {
		m.sought = ""
	}
	m.sought, m.soughtAt = m.sought+strings.ToLower(typed), time.Now()
	for _, matches := range []func(label, sought string) bool{strings.HasPrefix, strings.Contains} {
		if i := slices.IndexFunc(m.items, func(i item) bool { return i.do != nil && matches(strings.ToLower(i.label), m.sought) }); i >= 0 {
			m.current = i
			return
		}
	}
}

// flow cuts items into columns of at most that many, between groups where it can.
func flow(items []item, most int) (columns [][2]int) {
	for start := 0; start < len(items); {
		end := min(start+most, len(items))
		for cut := end; cut > start && end < len(items); cut-- {
			if items[cut].do == nil {
				end = cut
				break
			}
		}
		columns, start = append(columns, [2]int{start, end}), end
	}
	return columns
}

func (v *viewer) layoutMenu(g gtx) {
	const rowHeight, columnWidth = 24, 184
	m, size := v.menu, g.Constraints.Max
	m.columns = flow(m.items, min(max((size.Y-g.Dp(barHeight+50))/g.Dp(rowHeight), 4), 18))
	var columns []layout.Widget
	for _, span := range m.columns {
		var rows []layout.Widget
		for i := span[0]; i < span[1]; i++ {
			rows = append(rows, v.menuRow(i))
		}
		columns = append(columns, wide(columnWidth, column(0, rows...)))
	}
	content := top(columns...)
	if slices.ContainsFunc(m.items, func(i item) bool { return i.about != "" }) {
		content = column(2, content, wide(columnWidth*unit.Dp(len(columns)), padded(9, 5, v.label(v.small(), m.items[m.current].about+" "))))
	}
	v.backdrop(g, 0, func() { v.menu = nil })
	v.float(g, padded(5, 5, content), func(card image.Point) image.Point {
		return image.Pt(max(min(m.at.X, size.X-card.X-g.Dp(4)), 0), max(min(m.at.Y, size.Y-card.Y-g.Dp(4)), 0))
	})
}

func (v *viewer) menuRow(index int) layout.Widget {
	m := v.menu
	i := m.items[index]
	line := func(words, hint style) layout.Widget {
		return padded(9, 4, row(8, 0, v.label(words, i.label), v.label(hint, i.hint)))
	}
	if i.do == nil {
		heading := v.strong()
		heading.colour = v.faint
		return line(heading, heading)
	}
	return v.clickable(fmt.Sprint("item ", index), func() { v.choose(i) }, func(hovered bool) layout.Widget {
		if pointer := image.Pt(int(v.at[0]), int(v.at[1])); hovered && pointer != m.pointer {
			m.current, m.pointer, v.pending = index, pointer, true
		}
		words, hint := v.body(), v.small()
		if words.bold = i.chosen; index != m.current {
			return line(words, hint)
		}
		words.colour, hint.colour = v.onAccent, v.onAccent
		return backed(5, v.accent, line(words, hint))
	})
}
