package sliceflow

import (
	"go/token"
	"go/types"
	"math/rand/v2"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/typeview"
)

func structOf(fields ...types.Type) types.Type {
	vars := make([]*types.Var, len(fields))
	for i, t := range fields {
		vars[i] = types.NewField(token.NoPos, nil, "_", t, false)
	}
	return types.NewStruct(vars, nil)
}

func unitFor(arch string) *Unit {
	return newUnit(&analysis.Pass{TypesSizes: types.SizesFor("gc", arch)}, Layers{}, nil, false)
}

func TestSizesAreTheCompilers(t *testing.T) {
	aligner := types.NewTypeName(token.NoPos, types.NewPackage("sync/atomic", "atomic"), "align64", nil)
	leaves := []types.Type{
		types.Typ[types.Bool], types.Typ[types.Int16], types.Typ[types.Int64], types.Typ[types.Complex64], types.Typ[types.String],
		structOf(), types.NewNamed(aligner, structOf(), nil),
	}
	r := rand.New(rand.NewPCG(1, 0))
	var random func(depth int) types.Type
	random = func(depth int) types.Type {
		switch r.IntN(1 + depth) {
		case 0:
			return leaves[r.IntN(len(leaves))]
		case 1:
			return types.NewArray(random(depth-1), r.Int64N(4))
		}
		return structOf(random(depth-1), random(depth-1), random(depth-1))
	}
	for _, arch := range []string{"amd64", "386"} {
		u := unitFor(arch)
		for range 500 {
			typ := random(4)
			if got, want := u.Element(types.NewSlice(typ)).Size, u.Pass.TypesSizes.Sizeof(typ); got != want {
				t.Fatalf("on %s, %s has %d bytes, want %d", arch, typ, got, want)
			}
		}
	}
}

// TestForkingStruct would not end if each way to a field were taken.
func TestForkingStruct(t *testing.T) {
	const levels = 50
	typ := types.Type(types.Typ[types.Int16])
	for range levels {
		typ = types.NewNamed(types.NewTypeName(token.NoPos, nil, "T", nil), structOf(typ, typ), nil)
	}
	if e := unitFor("amd64").Element(types.NewSlice(typ)); e.Size != 2<<levels || e.Pointers || e.Assumed || typeview.EmbedsSlice(typ) {
		t.Errorf("the element is %+v", e)
	}
}
