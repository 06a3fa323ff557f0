package loop_common_base

import "strings"

type Pizza struct {
	Name     string
	Toppings []string
}

func parse(list string) []string {
	var out []string
	for w := range strings.FieldsSeq(list) {
		out = append(out, w)
	}
	return out
}

func Menu(standard string, specials []string) []Pizza {
	common := parse(standard)
	var menu []Pizza
	for _, s := range specials {
		menu = append(menu, Pizza{
			Name:     s,
			Toppings: append(common, parse(s)...), // want `writes to common's spare capacity each time`
		})
	}
	return menu
}
