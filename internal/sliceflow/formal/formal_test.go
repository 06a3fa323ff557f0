package formal

import (
	"testing"

	"github.com/listlint/listlint/internal/sliceflow/scale"
)

func TestWithin(t *testing.T) {
	object := Ref{Root: InParam}.Then("*")
	for inner, want := range map[Ref]bool{
		object.Then("buf"): true,
		object:             false,
		{Root: InParam, Index: 1, Path: ".*.buf"}:  false,
		{Root: InResult, Index: 0, Path: ".*.buf"}: false,
	} {
		if inner.Within(object) != want {
			t.Errorf("%v within %v is not %v", inner, object, want)
		}
	}
	if object.Then("buffer").Within(object.Then("buf")) {
		t.Error("a field is within one whose name starts it")
	}
}

func TestMergedBoundsAreInexact(t *testing.T) {
	one := Bound{State: Exact, Const: 1}
	b := one
	if b.Merge(one); !b.Equals(one) {
		t.Errorf("1 or 1 is %v", b)
	}
	if b.Merge(Bound{State: Exact, Const: 2}); b.State != Inexact {
		t.Errorf("1 or 2 is %v", b)
	}
}

func TestEitherWayNeedsOnlyWhatBothNeed(t *testing.T) {
	flag := Condition{Of: Ref{Root: InParam, Index: 1}, Set: true}
	if got := (Certainty{When: flag, Forks: Guessed}).Or(Certainty{Forks: 1}); got != (Certainty{Forks: 1}) {
		t.Errorf("got %+v", got)
	}
	if got := (Certainty{When: flag}).Or(Certainty{When: flag}); got.When != flag {
		t.Errorf("got %+v", got)
	}
}

func TestPieceKeepsItsOwnArray(t *testing.T) {
	whole, piece := Pin{Array: scale.Scale{Kind: scale.Population}}, Pin{Portion: Piece, Array: scale.Scale{Kind: scale.Few}}
	if a, b := whole.Or(piece), piece.Or(whole); a != piece || b != piece {
		t.Errorf("got %+v and %+v, want %+v", a, b, piece)
	}
}
