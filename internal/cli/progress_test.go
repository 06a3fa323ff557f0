package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	const line = "listlint: 3 of 7 packages"
	for lasts, want := range map[time.Duration]string{
		900 * time.Millisecond:  "",
		1050 * time.Millisecond: "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			p := showProgress(&out, time.Second)
			p.set(3, 7)
			time.Sleep(lasts)
			p.erase()
			if out.String() != want {
				t.Errorf("a run of %v shows %q", lasts, &out)
			}
		})
	}
}
