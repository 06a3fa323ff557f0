package path_method_result_kept

type Spot struct{ steps []string }

func (s Spot) Into(step string) Spot {
	return Spot{steps: append(s.steps, step)}
}

type Snags struct{ At []Spot }

func (n *Snags) NoteIf(failed bool, s Spot) {
	if failed {
		n.At = append(n.At, s)
	}
}

func InspectWindow(at Spot, cracked, stuck bool) Snags {
	var n Snags
	n.NoteIf(cracked, at.Into("pane"))
	n.NoteIf(stuck, at.Into("latch")) // want `overwrites Spot\{…\}\.steps`
	return n
}
