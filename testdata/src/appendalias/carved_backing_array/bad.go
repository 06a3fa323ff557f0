package carved_backing_array

type Seating map[string][]string

// NewSeating gives each table its host, using a single allocation.
func NewSeating(hostA, hostB string) Seating {
	seats := make([]string, 2)
	seats[0], seats[1] = hostA, hostB
	return Seating{
		"a": seats[0:1], // want `keeps the next piece of seats as its spare capacity`
		"b": seats[1:2],
	}
}

func (s Seating) Seat(table, guest string) {
	s[table] = append(s[table], guest)
}
