package shifts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/shifts"
)

func TestShifts(t *testing.T) {
	works := map[finding.Work]string{
		finding.Prepend: "prepend", finding.Insert: "insert", finding.Delete: "delete", finding.DeleteFront: "delete-front",
		finding.Rebuild: "rebuild", finding.Regrow: "regrow", finding.Resort: "resort",
	}
	checktest.Probe(t, "shifts", func(f *sliceflow.Func, _ *sliceflow.Call) string {
		var all []string
		for _, s := range shifts.Of(f) {
			all = append(all, fmt.Sprintf("%s of %s, copies %t, repeated %t", works[s.Work], s.Subject().Text(), s.Copies, s.Repetition() != nil))
		}
		return "[" + strings.Join(all, "; ") + "]"
	})
}
