// Package pacer suits the garbage collector to a batch job.
package pacer

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// Start paces the collector to a budget of bytes, unless the user has
// tuned it. The default collects whenever the heap doubles, which is far too
// often while little is live, and marks slowly in the background, during which
// pointer writes cost more and new garbage counts as live.
//
// So the collector is off until the budget is spent, or a larger heap has
// doubled. Then it is given a goal that is already passed, which
// makes every goroutine help until the collection is done.
func Start(budget uint64) (restore func()) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	const off, overdue, standard = -1, 40, 100
	stop := make(chan struct{})
	var pacer sync.WaitGroup
	pacer.Go(func() {
		defer debug.SetGCPercent(standard)
		now := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}, {Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
		var lastCycle, allocatedBefore uint64
		percent := standard
		for tick := time.Tick(5 * time.Millisecond); ; {
			metrics.Read(now)
			cycle, live, allocated := now[0].Value.Uint64(), now[1].Value.Uint64(), now[2].Value.Uint64()
			if cycle != lastCycle {
				lastCycle, allocatedBefore = cycle, allocated
			}
			next := off
			if live+allocated-allocatedBefore > max(budget, live*2) {
				next = overdue
			}
			if next != percent {
				percent = next
				debug.SetGCPercent(percent)
			}
			select {
			case <-stop:
				return
			case <-tick:
			}
		}
	})
	return func() {
		close(stop)
		pacer.Wait()
	}
}
