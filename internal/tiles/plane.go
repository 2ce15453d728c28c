package tiles

import (
	"fmt"
	"math/bits"

	"github.com/lifescape-sim/lifescape/internal/memory"
	"github.com/lifescape-sim/lifescape/internal/sparse"
)

// bytesPerSlot is the bookkeeping for a tile, with room for its slices to grow.
const bytesPerSlot = 320

type tile struct {
	key    sparse.Key
	around Job // around[Centre] is 0 if the slot is free
	live   Sides
	awake  bool
}

// A Plane is a life.Engine and a life.Recaller.
//
// A tile is stepped only if something within a pass's reach of it changed in the
// last pass or by an edit, since it would otherwise repeat itself. A tile that does not exist
// is simply one that is empty and asleep.
type Plane struct {
	store    Store
	capacity int
	tiles    []tile // by slot
	slots    map[sparse.Key]Slot
	free     []Slot

	awake      []Slot
	lastLength int // of the last pass
	jobs       []Job
	reports    []Report
	scratch    []sparse.Tile
}

// NewPlane returns an empty plane, which takes over the store.
func NewPlane(store Store) *Plane {
	return &Plane{store: store, tiles: make([]tile, 1), slots: map[sparse.Key]Slot{}}
}

// Prepare makes a Plane a life.Preparer.
func (p *Plane) Prepare(int64) (int64, error) { return PassLength, nil }

// Step advances n generations.
func (p *Plane) Step(n int64) error {
	for n > 0 {
		length := int(min(n, PassLength))
		if length != p.lastLength {
			p.wakeAll()
		}
		if len(p.awake) == 0 {
			// Every further pass of this length would change nothing.
			p.lastLength = length
			n %= int64(length)
			continue
		}
		if err := p.pass(length); err != nil {
			return err
		}
		n -= int64(length)
	}
	return nil
}

// StepAndKeep is Step, but keeps the generation before the last.
func (p *Plane) StepAndKeep(n int64) error {
	if err := p.Step(n - 1); err != nil {
		return err
	}
	return p.Step(min(n, 1))
}

func (p *Plane) wakeAll() {
	for slot := range len(p.tiles) {
		if t := p.tiles[slot]; t.around[Centre] != 0 {
			p.wakeAround(Slot(slot), t.live|1<<Centre)
		}
	}
}

func (p *Plane) pass(generations int) error {
	if err := p.reserve(); err != nil {
		return err
	}
	p.jobs, p.reports = p.jobs[:0], append(p.reports[:0], make([]Report, len(p.awake))...)
	for _, slot := range p.awake {
		p.jobs = append(p.jobs, p.tiles[slot].around)
		p.tiles[slot].awake = false
	}
	p.awake, p.lastLength = p.awake[:0], generations
	if err := p.store.Pass(p.jobs, generations, p.reports); err != nil {
		return err
	}
	for i, report := range p.reports {
		slot := p.jobs[i][Centre]
		p.tiles[slot].live = report.Live
		p.wakeAround(slot, report.Changed)
	}
	for i := range p.jobs {
		if t := &p.tiles[p.jobs[i][Centre]]; t.live == 0 && !t.awake {
			p.remove(t)
		}
	}
	return nil
}

func neighbour(key sparse.Key, i int) sparse.Key {
	return sparse.Key{X: key.X + int64(i%3-1), Y: key.Y + int64(i/3-1)}
}

func (p *Plane) wakeAround(slot Slot, sides Sides) {
	for ; sides != 0; sides &= sides - 1 {
		i := bits.TrailingZeros16(uint16(sides))
		next := p.tiles[slot].around[i]
		if next == 0 {
			next = p.add(neighbour(p.tiles[slot].key, i))
		}
		if t := &p.tiles[next]; !t.awake {
			t.awake = true
			p.awake = append(p.awake, next)
		}
	}
}

func (p *Plane) add(key sparse.Key) Slot {
	slot := Slot(len(p.tiles))
	if last := len(p.free) - 1; last >= 0 {
		slot, p.free = p.free[last], p.free[:last]
	} else {
		p.tiles = append(p.tiles, tile{})
	}
	p.slots[key] = slot
	t := &p.tiles[slot]
	t.key = key
	for i := range t.around {
		if t.around[i] = p.slots[neighbour(key, i)]; t.around[i] != 0 {
			p.tiles[t.around[i]].around[8-i] = slot
		}
	}
	return slot
}

// remove frees a tile, which must be empty in both buffers.
func (p *Plane) remove(t *tile) {
	delete(p.slots, t.key)
	p.free = append(p.free, t.around[Centre])
	for i, slot := range t.around {
		p.tiles[slot].around[8-i] = 0
	}
	*t = tile{}
}

// reserve gives the store a slot for each tile.
func (p *Plane) reserve() error {
	if len(p.tiles) <= p.capacity {
		return nil
	}
	capacity := max(len(p.tiles)+len(p.tiles)/2, 256)
	err := memory.Check("keeping track of them", bytesPerSlot*float64(capacity-p.capacity))
	if err == nil {
		err = p.store.Grow(capacity)
	}
	if err != nil {
		return fmt.Errorf("the pattern has grown to %d tiles of 64x64 cells: %w", len(p.slots), err)
	}
	p.capacity = capacity
	return nil
}

// Close releases the store.
func (p *Plane) Close() error { return p.store.Close() }
