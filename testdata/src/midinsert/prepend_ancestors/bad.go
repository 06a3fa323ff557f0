package prepend_ancestors

type Employee struct {
	ID   int
	Boss *Employee
}

// ChainOfCommand lists IDs from the top of the company down to e.
func ChainOfCommand(e *Employee) []int {
	var chain []int
	for ; e != nil; e = e.Boss {
		chain = append([]int{e.ID}, chain...) // want `append moves all of chain to prepend, in a loop`
	}
	return chain
}
