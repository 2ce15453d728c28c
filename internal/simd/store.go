package simd

import (
	"encoding/binary"

	"github.com/lifescape-sim/lifescape/internal/memory"
	"github.com/lifescape-sim/lifescape/internal/sparse"
	"github.com/lifescape-sim/lifescape/internal/tiles"
	"github.com/lifescape-sim/lifescape/life"
)

const (
	// A tile takes a lane of a strip: its own word, and 16 cells on each side.
	laneBytes = 12
	lanes     = rowBytes / laneBytes

	// jobsPerTask is enough work to be worth waking a thread for.
	jobsPerTask = 16 * lanes
)

// A store keeps the tiles of an unbounded plane.
type store struct {
	workers
	front, back []sparse.Tile
}

func (t *store) Grow(slots int) error {
	if err := memory.Check("holding them", 2*8*sparse.Side*float64(slots)); err != nil {
		return err
	}
	for _, buffer := range []*[]sparse.Tile{&t.front, &t.back} {
		grown := make([]sparse.Tile, slots)
		copy(grown, *buffer)
		*buffer = grown
	}
	return nil
}

func (t *store) Pass(jobs []tiles.Job, generations int, reports []tiles.Report) error {
	t.each(ceilDiv(len(jobs), jobsPerTask), func(s *strip, task int) {
		for first := task * jobsPerTask; first < min((task+1)*jobsPerTask, len(jobs)); first += lanes {
			group := jobs[first:min(first+lanes, len(jobs))]
			for lane := range group {
				t.gather(s, lane*laneBytes, &group[lane], generations)
			}
			for left := generations; left > 0; left-- {
				s.advance(sparse.Side + 2*left)
			}
			for lane := range group {
				reports[first+lane] = t.scatter(s, lane*laneBytes+2, group[lane][tiles.Centre])
			}
		}
	})
	t.front, t.back = t.back, t.front
	return nil
}

func (t *store) gather(s *strip, at int, job *tiles.Job, depth int) {
	rows := s.rows[:]
	for i, span := range [3][2]int{{sparse.Side - depth, sparse.Side}, {0, sparse.Side}, {0, depth}} {
		part := func(column int) []uint64 { return t.front[job[3*i+column]][span[0]:span[1]] }
		fillLane(rows, at, part(0), part(1), part(2))
		rows = rows[span[1]-span[0]:]
	}
}

func fillLane(rows []row, at int, west, centre, east []uint64) {
	rows, west, east = rows[:len(centre)], west[:len(centre)], east[:len(centre)]
	if at < 0 || at > rowBytes-laneBytes {
		return // never; this spares the loop its bounds checks
	}
	for y, word := range centre {
		lane := (*[laneBytes]byte)(rows[y].bytes()[at : at+laneBytes])
		binary.LittleEndian.PutUint16(lane[0:], uint16(west[y]>>48))
		binary.LittleEndian.PutUint64(lane[2:], word)
		binary.LittleEndian.PutUint16(lane[10:], uint16(east[y]))
	}
}

func (t *store) scatter(s *strip, at int, slot tiles.Slot) tiles.Report {
	const edge, far = tiles.PassLength, sparse.Side - tiles.PassLength
	was, now := &t.front[slot], &t.back[slot]
	changedTop, liveTop := drainLane(s.rows[:edge], at, was[:edge], now[:edge])
	changed, live := drainLane(s.rows[edge:far], at, was[edge:far], now[edge:far])
	changedBottom, liveBottom := drainLane(s.rows[far:sparse.Side], at, was[far:], now[far:])
	return tiles.Report{
		Changed: tiles.SidesOf(changedTop, changedTop|changed|changedBottom, changedBottom),
		Live:    tiles.SidesOf(liveTop, liveTop|live|liveBottom, liveBottom),
	}
}

func drainLane(rows []row, at int, was, now []uint64) (changed, live uint64) {
	was, now = was[:len(rows)], now[:len(rows)]
	if at < 0 || at > rowBytes-8 {
		return 0, 0 // never; this spares the loop its bounds checks
	}
	for y := range rows {
		word := binary.LittleEndian.Uint64(rows[y].bytes()[at : at+8])
		now[y] = word
		changed |= word ^ was[y]
		live |= word
	}
	return changed, live
}

func (t *store) Get(places []tiles.Place, previous bool, cells []sparse.Tile) error {
	from := t.front
	if previous {
		from = t.back
	}
	for i, place := range places {
		cells[i] = from[place.Slot]
	}
	return nil
}

func (t *store) Put(places []tiles.Place, cells []sparse.Tile) error {
	for i, place := range places {
		t.front[place.Slot] = cells[i]
	}
	return nil
}

func (t *store) Summary(places []tiles.Place) (life.Summary, error) {
	return t.sum(ceilDiv(len(places), jobsPerTask), func(task int) (sum life.Summary) {
		for _, place := range places[task*jobsPerTask : min((task+1)*jobsPerTask, len(places))] {
			sum = sum.Add(t.front[place.Slot].At(place.Key).Summary())
		}
		return sum
	}), nil
}

func (t *store) Close() error { return nil }
