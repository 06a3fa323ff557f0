// Package toolchain finds the Go release that builds the analysed code, on
// which the cost of growing a slice depends.
package toolchain

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"runtime"
	"strconv"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/models"
)

// Analyzer's result is a models.Release, that of [Running]. A driver that has
// asked the go command supplies the result itself.
var Analyzer = &analysis.Analyzer{
	Name:       "gorelease",
	Doc:        "find the Go release that builds the code",
	ResultType: reflect.TypeFor[models.Release](),
	Run:        func(*analysis.Pass) (any, error) { return Running(), nil },
}

// Running returns the release of the go command that started this process as
// its tool, or else of the one that runs in the working directory. A build
// system that has no go command has compiled this program with its own Go.
var Running = sync.OnceValue(func() models.Release {
	if os.Getenv("GOTOOLDIR") != "" && os.Getenv("GOVERSION") != "" {
		return Parse(os.Getenv("GOVERSION"))
	}
	if out, err := exec.Command("go", "env", "GOVERSION").Output(); err == nil {
		return Parse(string(out))
	}
	return Parse(runtime.Version())
})

var minor = regexp.MustCompile(`go1\.(\d+)`)

// Parse returns the release in a version such as "go1.27rc1 X:nodwarf5" or
// "devel go1.28-1a2b3c", or 0 if it names none.
func Parse(text string) models.Release {
	m := minor.FindStringSubmatch(text)
	if m == nil {
		return 0
	}
	n, _ := strconv.Atoi(m[1])
	return models.Release(n)
}

// Stamp returns an analyzer that does nothing, and is named for the running
// release.
func Stamp() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: fmt.Sprintf("go1_%d", Running()),
		Doc:  "keep apart the cached findings of each Go release",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
}

// RebuildAdvice says to rebuild this program if its parser and type checker are
// older than a release. Otherwise it returns "".
func RebuildAdvice(needed models.Release) string {
	built := Parse(runtime.Version())
	if built == 0 || needed <= built {
		return ""
	}
	return fmt.Sprintf("this listlint was built with %s and the code is for %s: rebuild listlint with %[2]s or later", built, needed)
}
