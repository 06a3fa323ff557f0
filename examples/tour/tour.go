// Package tour has one of each hazard that listlint finds.
package tour

import (
	"os"
	"strings"
)

// Routes returns two routes that start the same way.
func Routes() (a, b []int) {
	base := make([]int, 0, 8)
	base = append(base, 1, 2, 3)
	a = append(base, 1)
	b = append(base, 2)
	return a, b
}

// Names lists the keys of a map.
func Names(ages map[string]int) []string {
	names := make([]string, len(ages))
	for name := range ages {
		names = append(names, name)
	}
	return names
}

var titles = map[string]string{}

// Index remembers the first line of a file.
func Index(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	title, _, _ := strings.Cut(string(text), "\n")
	titles[path] = title
	return nil
}

// A User may have a manager.
type User struct {
	ID      int
	Manager *User
}

// Chain lists the IDs from the top of the company down to u.
func Chain(u *User) []int {
	var chain []int
	for ; u != nil; u = u.Manager {
		chain = append([]int{u.ID}, chain...)
	}
	return chain
}

// IDs lists the users' IDs.
func IDs(users []User) []int {
	var ids []int
	for _, u := range users {
		ids = append(ids, u.ID)
	}
	return ids
}
