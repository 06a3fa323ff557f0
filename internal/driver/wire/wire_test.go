package wire

import (
	"bytes"
	"go/token"
	"math"
	"reflect"
	"testing"
)

type sample struct {
	Flag       bool
	Low        int64
	High       uint64
	Ratio      float64
	Text       string
	Raw        []byte
	Nil, Empty []string
	Pair       [2]int8
	Next       *sample
	Pos        token.Pos
	private    int
}

func full() *sample {
	return &sample{true, math.MinInt64, math.MaxUint64, -0.5, "é", []byte{0, 1}, nil, []string{}, [2]int8{-1, 1}, &sample{Text: "next"}, 0, 0}
}

func TestRoundTripDropsOnlyPositionsAndPrivateFields(t *testing.T) {
	in := full()
	in.Pos, in.private = 7, 7
	if got, err := Unmarshal[sample](Marshal(in)); err != nil || !reflect.DeepEqual(got, full()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEveryPrefixIsCorrupt(t *testing.T) {
	data := Marshal(full())
	for n := range data {
		if _, err := Unmarshal[sample](data[:n]); err == nil {
			t.Errorf("read %d of %d bytes with no error", n, len(data))
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(Marshal(full()))
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := Unmarshal[sample](data)
		if err != nil {
			return
		}
		if again, err := Unmarshal[sample](Marshal(v)); err != nil || !bytes.Equal(Marshal(again), Marshal(v)) {
			t.Errorf("%+v became %+v, %v", v, again, err)
		}
	})
}
