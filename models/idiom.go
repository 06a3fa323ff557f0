package models

// Idiom returns the Go that gets the model's costs for the operation, as an
// instruction, or "" if the model stands for nothing that Go code should do.
func Idiom(m Model, op Op) string {
	switch m.(type) {
	case StaticArray:
		switch op {
		case Append:
			return "size it first with make"
		case Slice:
			return "keep a clone"
		}
	case Geometric:
		if op == Append {
			return "let append grow it"
		}
	case ConsList:
		switch op {
		case Prepend:
			return "append, then reverse once"
		case DeleteFront:
			return "use a linked queue"
		}
	case SharedView:
		if op == DeleteFront {
			return "reslice past the front"
		}
	case TwoEnded:
		if op == Prepend || op == DeleteFront {
			return "use a deque"
		}
	case Tree:
		switch op {
		case Insert:
			return "append and sort once, or use a tree"
		case Delete:
			return "filter in one pass, or use a map"
		}
	case Boxed:
		if op == Insert || op == Delete {
			return "hold large elements by pointer"
		}
	}
	return ""
}
