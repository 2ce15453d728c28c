package sugarscape

import "math"

func (c *Config) tradeKeys() []key {
	return c.trade.keys("trade", "Neighbours swap sugar and spice while both gain.")
}

// maxBargains bounds one meeting, since the very rich could go on for ever.
const maxBargains = 10_000

// trade is rule T.
func (w *World) trade() {
	w.eachMeeting(forTrade, func(i, neighbour int, _ *dice) {
		made := 0
		for made < maxBargains && w.bargain(i, neighbour) {
			made++
		}
		if made > 0 {
			w.trades = append(w.trades, Link{From: w.agents[i].id, To: w.agents[neighbour].id})
		}
	})
}

// logMRS returns the logarithm of the spice that an agent would give for a sugar.
func logMRS(held goods, needs [2]int64) int64 {
	return log2(int64(held[spice])) - log2(needs[spice]) - log2(int64(held[sugar])) + log2(needs[sugar])
}

// bargain makes one exchange, if both gain and their valuations do not cross.
func (w *World) bargain(buyer, seller int) bool {
	high, low := logMRS(w.wealth(buyer), w.appetite(buyer)), logMRS(w.wealth(seller), w.appetite(seller))
	if high < low {
		buyer, seller, high, low = seller, buyer, low, high
	}
	logPrice := (high + low) / 2
	if high == low || max(logPrice, -logPrice) > 40<<logBits {
		return false
	}
	// The buyer gets sugar, and pays in spice.
	change := goods{Unit, -unitsOf(max(logPrice, 0))}
	if logPrice < 0 {
		change[sugar] = unitsOf(-logPrice)
	}
	bought, sold := w.wealth(buyer), w.wealth(seller)
	for r := range change {
		bought[r] += change[r]
		sold[r] -= change[r]
	}
	buyerNeeds, sellerNeeds := w.appetite(buyer), w.appetite(seller)
	if min(bought[spice], sold[sugar]) <= 0 ||
		welfare(bought, buyerNeeds) <= welfare(w.wealth(buyer), buyerNeeds) ||
		welfare(sold, sellerNeeds) <= welfare(w.wealth(seller), sellerNeeds) ||
		logMRS(bought, buyerNeeds) < logMRS(sold, sellerNeeds) {
		return false
	}
	for r := range change {
		w.earn(buyer, r, change[r])
		w.earn(seller, r, -change[r])
	}
	// The conversions keep a compiler from fusing the products into the sums.
	natural := float64(float64(logPrice) * (math.Ln2 / (1 << logBits)))
	w.tally.trades++
	w.tally.logPrices += natural
	w.tally.logPriceSquares += float64(natural * natural)
	return true
}
