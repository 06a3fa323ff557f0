package loopappend

import "github.com/listlint/listlint/internal/check"

// Rules are the kinds of finding that the check makes.
var Rules = []check.Rule{
	{Name: "unsized", Summary: "a loop that grows a slice whose final length was knowable"},
}
