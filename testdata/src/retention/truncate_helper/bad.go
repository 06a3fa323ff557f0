package truncate_helper

import (
	"fmt"
)

const previewLen = 80

func shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return s[:limit]
}

type auditEntry struct {
	outbound bool
	preview  string
}

type Audit struct{ entries []auditEntry }

func (a *Audit) Note(outbound bool, msg any) {
	preview := shorten(fmt.Sprintf("%v", msg), previewLen)
	a.entries = append(a.entries, auditEntry{outbound, preview}) // want `keeps .*, and with it`
}
