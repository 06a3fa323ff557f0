package midinsert

import (
	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
)

func fix(*check.Pass, *hazard) *finding.Fix { return nil }
