package append_function

import "encoding/binary"

func Encode(samples []uint16) []byte {
	wire := make([]byte, 2*len(samples)) // want `with zeros`
	for _, s := range samples {
		wire = binary.BigEndian.AppendUint16(wire, s)
	}
	return wire
}
