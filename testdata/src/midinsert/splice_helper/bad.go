package splice_helper

func patch(notes []int, at, drop int, with ...int) []int {
	return append(notes[:at], append(with, notes[at+drop:]...)...)
}

// SplitLong replaces each note longer than limit by two tied notes.
func SplitLong(notes []int, limit int) []int {
	for at := 0; at < len(notes); at++ {
		if n := notes[at]; n > limit {
			notes = patch(notes, at, 1, n/2, n-n/2) // want `patch shifts the tail of notes to insert, in a loop`
			at++
		}
	}
	return notes
}
