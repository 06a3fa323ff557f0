package cached_row_extended

type memo[K comparable, V any] struct{ m map[K]V }

func (c *memo[K, V]) get(k K) (V, bool) { v, ok := c.m[k]; return v, ok }

func (c *memo[K, V]) put(k K, v V) {
	if c.m == nil {
		c.m = map[K]V{}
	}
	c.m[k] = v
}

type Timetable struct {
	Load  func(line string) [][]int
	weeks memo[string, [][]int]
}

func (t *Timetable) Departures(line string, day int, extra []int) []int {
	week, ok := t.weeks.get(line)
	if !ok {
		week = t.Load(line)
		t.weeks.put(line, week)
	}
	regular := week[day]
	return append(regular, extra...) // want `the result is kept`
}
