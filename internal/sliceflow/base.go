package sliceflow

// A Base is an array that a view may lie in, and how the view was made from it.
type Base struct {
	// Root is the first view of the array: a parameter, a field's value, a make.
	Root *Value
	// Skips and Cut say that the view starts after Root's start, and that it
	// was cut off before Root's end. Emptied says that the cut left nothing.
	Skips, Cut, Emptied bool
	// Extended says that the view was appended to, and Clipped that it has no room.
	Extended, Clipped bool
}

// Bases returns each way in which v may be made from an array.
func (v *Value) Bases() []Base {
	forms := v.Func.forms(v)
	bases := make([]Base, len(forms))
	for i, m := range forms {
		bases[i] = Base{
			Root: m.root, Skips: m.lo.state != Absent, Cut: m.hi.state != Absent, Emptied: m.hi.state == Exact && m.hi.Is(0),
			Extended: m.added.state != Absent, Clipped: m.clipped,
		}
	}
	return bases
}

// A Share is a field of a function's result that is given the very slice that
// something older holds.
type Share struct {
	To   Ref
	From *Value
}

// Shares returns the slices that f hands to the objects it returns.
func (f *Func) Shares() (shares []Share) {
	for _, b := range f.Summary.Bindings {
		for _, s := range b.Shapes {
			if root := f.Pkg.notes[s.Note].root; b.To.Root == InResult && b.To.Path != "" && s.isPlain() && root != nil && root.Func == f {
				shares = append(shares, Share{b.To, root})
			}
		}
	}
	return shares
}
