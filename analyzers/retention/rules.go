package retention

import "github.com/listlint/listlint/internal/check"

// Rules are the kinds of finding that the check makes.
var Rules = []check.Rule{
	{Name: "kept-view", Summary: "a small view that keeps a large array"},
	{Name: "stale-slots", Summary: "dropped slots that still hold pointers"},
	{Name: "pooled-buffer", Summary: "a buffer that goes back to a pool at any size"},
	{Name: "kept-buffer", Summary: "a buffer that is kept for reuse at any size"},
}
