//go:build hosts

package hosttest

import (
	"fmt"
	"strings"
	"testing"
)

// TestCostsFollowTheRelease asks each host twice, with one cache.
func TestCostsFollowTheRelease(t *testing.T) {
	dir, args, golangci := sample(t), gclArgs(t), customGCL(t)
	listlintGopls(t)
	for version, want := range map[string]string{"go1.24.13": "12 allocations", "go1.26.8": "9 allocations"} {
		t.Run(version, func(t *testing.T) {
			asIfUnder(t, version)
			for host, got := range map[string]string{
				"golangci-lint": string(run(t, dir, golangci, args...)),
				"gopls":         fmt.Sprint(gopls(t, dir, object{})),
			} {
				if !strings.Contains(got, want) {
					t.Errorf("%s does not say %s:\n%s", host, want, got)
				}
			}
		})
	}
}
