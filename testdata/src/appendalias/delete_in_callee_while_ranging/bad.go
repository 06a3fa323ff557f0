package delete_in_callee_while_ranging

import (
	"slices"
	"strings"
)

type Fridge struct{ Items []string }

func (f *Fridge) bin(item string) {
	f.Items = slices.DeleteFunc(f.Items, func(s string) bool { return s == item })
}

func (f *Fridge) ClearOut() {
	for _, item := range f.Items {
		if strings.HasPrefix(item, "old") {
			f.bin(item) // want `shifts f\.Items while a loop reads it`
		}
	}
}
