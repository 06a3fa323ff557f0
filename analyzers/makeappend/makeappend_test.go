package makeappend_test

import (
	"testing"

	"github.com/listlint/listlint/analyzers/makeappend"
	"github.com/listlint/listlint/internal/check/checktest"
)

func TestCases(t *testing.T) { checktest.Run(t, makeappend.Analyzer) }
