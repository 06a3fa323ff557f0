package modelcmd

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sat"
	"github.com/listlint/listlint/models"
)

// The greatest values that are not absurd.
const (
	maxCount = 1e12
	maxSize  = 1 << 30
)

type options struct {
	op                   models.Op
	length, times, batch int64
	repeats              bool // -times was given
	elem                 models.Elem
	stack                models.Stack
	format               string
}

func (o *options) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("model", flag.ContinueOnError)
	oneOf(flags, &o.op, "op", "the operation", models.Ops()...)
	flags.Int64Var(&o.length, "len", 1000, "the `length` that the operation builds, empties or reads; with -times, the length at the start")
	flags.Int64Var(&o.times, "times", 0, "repeat the operation `n` times")
	flags.Int64Var(&o.batch, "batch", 1, "add, remove or slice `n` elements each time")
	flags.Int64Var(&o.elem.Size, "elem", 8, "the element's size in `bytes`")
	flags.BoolVar(&o.elem.Pointers, "pointers", false, "the element holds a pointer")
	flags.Int64Var(&o.elem.Pointee, "pointee", 0, "the `bytes` that each element refers to; implies -pointers")
	oneOf(flags, &o.elem.Word, "word", "the machine's word in bytes", 8, 4)
	oneOf(flags, &o.stack, "stack", "the case of the compiler's stack buffer",
		models.NoBuffer, models.LocalBuffer, models.ReturnedBuffer, models.SteppedBuffer)
	oneOf(flags, &o.format, "format", "how to print the comparison", "text", "json")
	return flags
}

// oneOf defines a flag that takes one of the values, the first by default.
func oneOf[T comparable](flags *flag.FlagSet, target *T, name, usage string, values ...T) {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = fmt.Sprint(v)
	}
	*target = values[0]
	list := strings.Join(names, ", ")
	flags.Func(name, usage+": "+strings.Replace(list, ",", " (default),", 1), func(text string) error {
		i := slices.Index(names, text)
		if i < 0 {
			return fmt.Errorf("want one of %s", list)
		}
		*target = values[i]
		return nil
	})
}

func (o *options) validate() error {
	o.elem.Pointers = o.elem.Pointers || o.elem.Pointee > 0
	var leastLen int64 = 1
	if !o.repeats {
		o.times = 1
	} else if o.op.Adds() {
		leastLen = 0
	}
	for _, f := range []struct {
		name               string
		value, least, most int64
	}{
		{"len", o.length, leastLen, maxCount},
		{"times", o.times, 1, maxCount},
		{"batch", o.batch, 1, maxCount},
		{"elem", o.elem.Size, 1, maxSize},
		{"pointee", o.elem.Pointee, 0, maxSize},
	} {
		if f.value < f.least || f.value > f.most {
			return fmt.Errorf("-%s=%d is out of range: want %d to %d", f.name, f.value, f.least, f.most)
		}
	}
	space := int64(1) << min(8*o.elem.Word, 48)
	switch peak := o.work().Peak(); {
	case o.batch > o.length && leastLen > 0:
		return fmt.Errorf("-batch=%d is more than the list's length, -len=%d", o.batch, o.length)
	case o.elem.Pointers && o.elem.Size%o.elem.Word != 0:
		return fmt.Errorf("-elem=%d cannot hold a pointer: such an element is a multiple of %d bytes", o.elem.Size, o.elem.Word)
	case sat.Mul(peak, o.elem.Size) > space:
		return fmt.Errorf("a list of %s of %s does not fit the %s that a %d-bit program can address",
			finding.Plural(peak, "element"), finding.FormatBytes(o.elem.Size), finding.FormatBytes(space), 8*o.elem.Word)
	}
	return nil
}

func (o *options) work() models.Work {
	w := models.Work{Op: o.op, Len: o.length, Times: o.times, Batch: o.batch}
	if !o.repeats && o.op != models.Slice {
		w.Times = o.length / o.batch
		if o.op.Adds() {
			w.Len, w.Times = 0, sat.CeilDiv(o.length, o.batch)
		}
	}
	return w
}
