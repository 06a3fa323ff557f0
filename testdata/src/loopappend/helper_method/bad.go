package helper_method

type tape struct{ ops []uint32 }

func (t *tape) emit(op uint32) {
	t.ops = append(t.ops, op)
}

func Bad(operands []int) []uint32 {
	var t tape
	for _, v := range operands {
		t.emit(uint32(v)<<8 | 1) // want `^t\.ops grows to len\(operands\) one`
	}
	return t.ops
}
