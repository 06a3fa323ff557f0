package finding

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// PanicSite names the line that panicked, for a bug report. A deferred
// function calls it.
func PanicSite() string {
	var pcs [16]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs[:])])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf(" (at %s:%d)", path.Base(frame.File), frame.Line)
		}
		if !more {
			return ""
		}
	}
}
