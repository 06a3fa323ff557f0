package locks_test

import (
	"fmt"
	"testing"

	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/locks"
)

func TestLocks(t *testing.T) {
	checktest.Probe(t, "locks", func(f *sliceflow.Func, c *sliceflow.Call) string {
		own := [...]string{locks.Exclusively: "exclusively", locks.ForReading: "for reading", locks.Unlocked: "unlocked"}[locks.LockAt(f, c.Op.Point)]
		return fmt.Sprintf("%s; with its callers %t", own, locks.LockedAt(f, c.Op.Point))
	})
}
