package sugarscape

import "math/bits"

// move is rule M for one agent: it goes to the best free cell in sight, with
// ties to the nearest and then at random, harvests it, and eats. Without combat
// it touches only the agent and the cells in its sight.
func (w *World) move(i int) {
	if w.grazing {
		w.graze(i)
		return
	}
	a := &w.agents[i]
	from := w.cellOf(a)
	if a.dead {
		w.visits[i] = Visit{Cell: uint32(from)}
		return
	}
	d := w.moves.dice(a.id)
	order := d.shuffle()
	var to int
	if w.plainMoves {
		x, y := w.richest(a, order)
		to = y*w.stride + x
	} else if to = w.best(i, order); to != from && w.taken[to] != 0 {
		w.attack(i, int(w.occupant[to]))
	}
	x, y := w.place(to)
	a.x, a.y, w.taken[from] = uint16(x), uint16(y), 0
	w.occupy(i)

	var gathered, eaten Amount
	starved, needs := false, w.appetite(i)
	for r, levels := range w.ground.Resources {
		harvest, meal := Amount(levels[to]), Amount(needs[r])*Unit
		levels[to] = 0
		w.earn(i, r, harvest-meal)
		gathered, eaten, starved = gathered+harvest, eaten+meal, starved || *w.purse(i, r) <= 0
	}
	w.visits[i] = Visit{uint32(to), w.fouling(gathered, eaten)}
	if starved || a.lifespan > 0 && w.age(a) >= a.lifespan {
		w.kill(a)
	}
}

// graze is move for the first chapter's commonest case: sugar alone, and no pollution.
func (w *World) graze(i int) {
	a := &w.agents[i]
	d := w.moves.dice(a.id)
	x, y := w.richest(a, d.shuffle())
	to := y*w.stride + x
	level := &w.ground.Resources[sugar][to]
	w.taken[w.cellOf(a)] = 0
	// A lone agent cannot gather maxWealth in MaxGeneration turns.
	a.x, a.y, a.sugar = uint16(x), uint16(y), a.sugar+Amount(*level)-Amount(a.metabolism)*Unit
	a.dead = a.sugar <= 0 || a.lifespan > 0 && w.age(a) >= a.lifespan
	*level, w.taken[to], w.visits[i] = 0, uint8(oneIf(!a.dead)), Visit{Cell: uint32(to)}
}

// richest is best for a world where only sugar counts. It has no branch that
// depends on the ground: each cell's level, nearness and place in the order make
// one number, which is 0 if the cell is taken.
func (w *World) richest(a *agent, order *[4]uint8) (x, y int) {
	x, y = int(a.x), int(a.y)
	vision := int(a.vision)
	levels, taken := w.ground.Resources[sugar], w.taken
	taken = taken[:len(levels)]
	columns, rows, row := w.columns[x:x+2*maxVision+1], w.rows[y:y+2*maxVision+1], y*w.stride
	score := func(cell int, nearness uint64) uint64 {
		return (uint64(levels[cell])<<16 | nearness) & (uint64(taken[cell]) - 1)
	}
	var arms [4]uint64
	var up, right, down, left uint64
	for distance := 1; distance <= vision; distance++ {
		nearness := uint64(255-distance) << 2
		up = max(up, score(int(rows[maxVision-distance])+x, nearness))
		down = max(down, score(int(rows[maxVision+distance])+x, nearness))
		left = max(left, score(row+int(columns[maxVision-distance]), nearness))
		right = max(right, score(row+int(columns[maxVision+distance]), nearness))
	}
	arms[north], arms[east], arms[south], arms[west] = up, right, down, left
	best := greater(greater(arms[order[0]&3]|3, arms[order[1]&3]|2), greater(arms[order[2]&3]|1, arms[order[3]&3]))
	best = greater(best, uint64(levels[row+x])<<16|255<<2)
	h, distance := headings[order[3-best&3]&3], 255-int(best>>2&255)
	return int(columns[maxVision+h.dx*distance]), int(w.lines[y+maxVision+h.dy*distance])
}

// greater is max below 2^63. The compiler would branch for a max that leads to an address.
func greater(a, b uint64) uint64 { return a - (a-b)&uint64(int64(a-b)>>63) }

// A worth is a fraction.
type worth struct{ gain, over uint64 }

func (a worth) above(b worth) bool {
	aHigh, aLow := bits.Mul64(a.gain, b.over)
	bHigh, bLow := bits.Mul64(b.gain, a.over)
	return aHigh > bHigh || aHigh == bHigh && aLow > bLow
}

// best returns the cell that an agent values most. Of equals it is the first:
// nearest first, and then in the order of directions.
func (w *World) best(i int, order *[4]uint8) int {
	a := &w.agents[i]
	best, fighting := w.cellOf(a), w.config.combat.applies(w.generation)
	bestWorth := w.worthOf(i, best, goods{})
	for distance := 1; distance <= int(a.vision); distance++ {
		for _, direction := range order {
			cell := w.toward(int(a.x), int(a.y), direction, distance)
			var loot goods
			if w.taken[cell] != 0 {
				if !fighting || !w.mayAttack(i, cell) {
					continue
				}
				loot = w.loot(int(w.occupant[cell]))
			}
			if v := w.worthOf(i, cell, loot); v.above(bestWorth) {
				best, bestWorth = cell, v
			}
		}
	}
	return best
}

// worthOf returns what a cell and some loot are worth to an agent.
func (w *World) worthOf(i, cell int, loot goods) worth {
	discount := uint64(Unit)
	if w.ground.Pollution != nil {
		discount += w.ground.Pollution[cell]
	}
	if !w.config.spice {
		return worth{uint64(w.ground.Resources[sugar][cell]) + uint64(loot[sugar]), discount}
	}
	after := w.wealth(i)
	for r := range after {
		gain := Amount(w.ground.Resources[r][cell]) + loot[r]
		if discount > uint64(Unit) {
			gain = gain.scaled(uint64(Unit), discount)
		}
		after[r] += gain
	}
	return worth{uint64(welfare(after, w.appetite(i))), 1}
}
