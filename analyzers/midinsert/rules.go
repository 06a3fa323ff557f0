package midinsert

import "github.com/listlint/listlint/internal/check"

// Rules are the kinds of finding that the check makes.
var Rules = []check.Rule{
	{Name: "prepend", Summary: "a repeated move of every element, to put one in front"},
	{Name: "insert", Summary: "a repeated shift, to insert in the middle"},
	{Name: "delete", Summary: "a repeated shift, to delete from the middle"},
	{Name: "delete-front", Summary: "a repeated shift of every element, to drop the first"},
	{Name: "rebuild", Summary: "a copy of the whole for each edit"},
	{Name: "regrow", Summary: "a copy of the whole, again and again, for a fixed amount of room"},
	{Name: "resort", Summary: "a sort of the whole after each append"},
}
