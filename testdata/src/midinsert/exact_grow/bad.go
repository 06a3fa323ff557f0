package exact_grow

type Packer struct{ out []byte }

func (p *Packer) Word(w string) {
	if need := len(p.out) + 1 + len(w); need > cap(p.out) {
		p.out = append(make([]byte, 0, need), p.out...) // want `append copies all of p\.out to make just enough room, in a loop in Pack`
	}
	p.out = append(p.out, byte(len(w)))
	p.out = append(p.out, w...)
}

func Pack(words []string) []byte {
	var p Packer
	for _, w := range words {
		p.Word(w)
	}
	return p.out
}
