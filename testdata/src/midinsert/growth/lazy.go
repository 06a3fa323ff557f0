package growth

// A copy that a flag allows only once is no regrowth either.

type Log struct {
	lines  []string
	titled bool
}

func (l *Log) Write(lines []string) {
	for _, line := range lines {
		if !l.titled {
			l.lines = append([]string{line}, l.lines...)
			l.titled = true
		}
	}
}
