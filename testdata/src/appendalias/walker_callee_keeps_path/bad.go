package walker_callee_keeps_path

type Room struct {
	Name  string
	Doors []Room
}

type Visitor interface{ Enter(route []string, r Room) }

func Tour(route []string, r Room, v Visitor) {
	v.Enter(route, r)
	for _, d := range r.Doors {
		next := append(route, d.Name) // want `writes to route's spare capacity each time`
		Tour(next, d, v)
	}
}

// DeadEnds remembers the route to each room with no way on.
type DeadEnds struct{ Routes [][]string }

func (d *DeadEnds) Enter(route []string, r Room) {
	if len(r.Doors) == 0 {
		d.Routes = append(d.Routes, route)
	}
}
