package life_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifescape-sim/lifescape/internal/testkit"
	"github.com/lifescape-sim/lifescape/life"
)

func TestRuleSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"B3/S23": "B3/S23", "b3s23": "B3/S23", "23/3": "B3/S23", "S23/B3": "B3/S23", " b3 / s32 ": "B3/S23", "Life": "B3/S23",
		"HighLife": "B36/S23", "B2/S": "B2/S", "/2": "B2/S", "B/S": "B/S", "B0/S8:t5": "B0/S8:T5,5",
		"B3/S23:P100,80": "B3/S23:P100,80", "Life:T30+7,20": "B3/S23:T30+7,20", "Life:K40,20": "B3/S23:K40,20*",
		"Life:T0,0": "B3/S23", "Life:S30": "B3/S23:S30", "Life:T0,68": "B3/S23:T0,68",
	} {
		if rule, topology, err := life.ParseRule(text); err != nil || rule.String()+topology.String() != want {
			t.Errorf("%q reads as %v%v (%v), want %s", text, rule, topology, err, want)
		}
	}
}

func TestBadRules(t *testing.T) {
	for text, phrase := range map[string]string{
		"": "unsupported", "B9/S23": "0 to 8", "23/3/4": "Generations", "B2/S34H": "hexagonal", "B2-a/S12": "non-totalistic",
		"R5,C0,M1,S34..58,B34..45,NM": "Larger than Life", "WireWorld": "WireWorld", "B3/S23:Q5": "topology",
		"B3/S23:S3,4": "one size", "B3/S23:T99999999999999999999,1": "at most", "B3/S23:P5+1,5": "shifted", "B3/S23:K0,5": "infinite",
	} {
		_, _, err := life.ParseRule(text)
		testkit.Refused(t, err, phrase)
	}
}

func rects(t *rapid.T, label string) life.Rect {
	at, size := rapid.Int64Range(-150, 150), rapid.Int64Range(0, 200)
	return life.Rect{X: at.Draw(t, label+"x"), Y: at.Draw(t, label+"y"), Width: size.Draw(t, label+"w"), Height: size.Draw(t, label+"h") / 8}
}

func sown(r life.Rect, seed uint64, density float64) *life.Bitmap {
	b := life.NewBitmap(r)
	life.Soup{Rect: r, Seed: seed, Density: density}.Read(b)
	return b
}

func TestCopyChangesOnlySharedCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rects(t, "a"), rects(t, "b")
		got, before, src := sown(a, 1, 0.5), sown(a, 1, 0.5), sown(b, 2, 0.5)
		got.Copy(src)
		var population int64
		for y := a.Y; y < a.Bottom(); y++ {
			for x := a.X; x < a.Right(); x++ {
				want := b.Contains(x, y) && src.Get(x, y) || !b.Contains(x, y) && before.Get(x, y)
				if got.Get(x, y) != want {
					t.Fatalf("(%d, %d) should be %v", x, y, want)
				}
				if want {
					population++
				}
			}
		}
		if got.Summary().Population != population {
			t.Fatalf("there are cells outside the rectangle")
		}
	})
}

func TestPartsOfASoupAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rects(t, "r")
		top, bottom := r, r
		top.Height = r.Height / 2
		bottom.Y, bottom.Height = top.Bottom(), r.Height-top.Height
		if got, want := sown(top, 9, 0.3).Summary().Add(sown(bottom, 9, 0.3).Summary()), sown(r, 9, 0.3).Summary(); got != want {
			t.Fatalf("the halves give %+v, and the whole %+v", got, want)
		}
	})
}

func TestSoupDensity(t *testing.T) {
	for _, density := range []float64{0, 0.01, 0.37, 0.5, 1} {
		if got := float64(sown(life.Centred(1000, 1000), 3, density).Summary().Population) / 1e6; math.Abs(got-density) > 0.002 {
			t.Errorf("a soup of density %v has %v", density, got)
		}
	}
}

func TestHashTellsPlacesApart(t *testing.T) {
	seen := map[uint64]bool{}
	for _, far := range []int64{0, 1 << 32, 1 << 37, -1 << 60} {
		for i := range int64(10000) {
			b := life.NewBitmap(life.Rect{X: far + i%100, Y: i/100 - far, Width: 1, Height: 1})
			b.Set(b.Rect.X, b.Rect.Y, true)
			seen[b.Summary().Hash] = true
		}
	}
	if len(seen) != 40000 {
		t.Errorf("40000 lone cells have only %d hashes", len(seen))
	}
}
