// Package analyzers lists listlint's checks.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/analyzers/appendalias"
	"github.com/listlint/listlint/analyzers/loopappend"
	"github.com/listlint/listlint/analyzers/makeappend"
	"github.com/listlint/listlint/analyzers/midinsert"
	"github.com/listlint/listlint/analyzers/retention"
)

// All returns the checks, the most severe first.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		appendalias.Analyzer,
		makeappend.Analyzer,
		retention.Analyzer,
		midinsert.Analyzer,
		loopappend.Analyzer,
	}
}
