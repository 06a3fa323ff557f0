package unsafe_map_key

import (
	"io"
	"unsafe"
)

type Reading struct {
	Sensor  string
	Samples []byte
}

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func (r *Reading) decode(wire []byte) {
	n := int(wire[0])
	r.Sensor = view(wire[1 : 1+n])
	r.Samples = wire[1+n:]
}

type Meter struct{ bytesBySensor map[string]int }

func (m *Meter) count(sensor string, n int) {
	m.bytesBySensor[sensor] += n
}

func (m *Meter) Ingest(body io.Reader) error {
	wire, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	var r Reading
	r.decode(wire)
	m.count(r.Sensor, len(r.Samples)) // want `keeps .*, and with it`
	return nil
}
