package unshown

import (
	"bytes"
	"fmt"
)

type input struct{ Witness []byte }

type Packet struct{ Inputs []input }

func newPacket(n int) *Packet { return &Packet{make([]input, n)} }

// The message has the names that the code has.
func Encode(items []string) *Packet {
	packet := newPacket(len(items))
	var buf bytes.Buffer
	for i, item := range items {
		buf.Reset()
		fmt.Fprint(&buf, item) // want `reuses the array of buf's slice, and overwrites packet.Inputs\[i\].Witness`
		packet.Inputs[i].Witness = buf.Bytes()
	}
	return packet
}
