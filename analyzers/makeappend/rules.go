package makeappend

import "github.com/listlint/listlint/internal/check"

// Rules are the kinds of finding that the check makes.
var Rules = []check.Rule{
	{Name: "zeros-in-front", Summary: "an append after zeros that nothing fills"},
}
