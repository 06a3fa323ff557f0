package package_level_base

var (
	dailyChores   = []string{"feed", "water"}
	weekendChores = append(dailyChores, "muck")
)

// DoWeekend runs the standard chores and one more. Each farm hand calls it
// from their own goroutine.
func DoWeekend(extra string, do func(string)) {
	for _, c := range append(weekendChores, extra) { // want `writes to weekendChores's spare capacity`
		do(c)
	}
}

func DoDaily(do func(string)) {
	for _, c := range dailyChores {
		do(c)
	}
}
