// Package heat has a probe under each kind of heat.
package heat

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// The slices keep each function relevant to the engine.
var log []int

func probe() { log = append(log, 0) }

func Exported() { probe() } // want `neutral 0, 0 steps`

var few = []int{1, 2, 3}

func Loops(rows [][]int, n int) {
	for _, row := range rows {
		probe() // want `hot 1, 1 steps: it runs in a loop`
		for range row {
			probe() // want `hot 2`
			called()
		}
	}
	for range 4 {
		probe() // want `neutral`
	}
	for range few {
		probe() // want `neutral`
	}
	for ; n > 0; n /= 2 {
		probe() // want `neutral`
	}
}

func called() { probe() } // want `hot 2, 2 steps`

func Recursive(n int) {
	if probe(); n > 0 { // want `hot 1.*recursion`
		Recursive(n - 1)
	}
}

type stepper interface{ step() }

type walker struct{}

func (walker) step() { probe() } // want `hot 1, 2 steps`

func Steps(s stepper, n int) {
	for range n {
		s.step()
	}
}

func once(do func()) { do() }

func Callbacks(s []int) {
	once(func() { probe() }) // want `neutral`
	_ = slices.ContainsFunc(s, func(int) bool {
		probe() // want `hot 1`
		return false
	})
	new(sync.Once).Do(func() { probe() }) // want `cold.*once`
}

//listlint:hot
func Marked() { probe() } // want `hot 1.*listlint:hot`

//listlint:hotel
func Unmarked() { probe() } // want `neutral`

func Literal() func() {
	//listlint:hot
	return func() { probe() } // want `hot 1.*listlint:hot`
}

type message struct{}

func (*message) ProtoMessage() {}

func (walker) Get(context.Context, *message) (*message, error) {
	probe() // want `hot 1.*request`
	return nil, nil
}

func init() {
	for range log {
		setUp()
		Both()
	}
}

func setUp() { probe() } // want `cold.*initialisation`

func Both() { probe() } // want `neutral`

func Errors(next func() error, bad []int) error {
	if len(bad) > 0 {
		for range bad {
			probe() // want `cold.*error`
		}
		return errors.New("bad")
	}
	for {
		probe() // want `hot 1`
		if err := next(); err != nil {
			probe() // want `cold.*error`
			return err
		}
	}
}

func Serve(ready bool, next func() bool) error {
	if !ready {
		return nil
	}
	for {
		probe() // want `hot 1`
		if !next() {
			return errors.New("closed")
		}
	}
}
