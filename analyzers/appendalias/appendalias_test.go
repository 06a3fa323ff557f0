package appendalias_test

import (
	"testing"

	"github.com/listlint/listlint/analyzers/appendalias"
	"github.com/listlint/listlint/internal/check/checktest"
)

func TestCases(t *testing.T) { checktest.Run(t, appendalias.Analyzer) }
