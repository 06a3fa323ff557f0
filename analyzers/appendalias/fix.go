package appendalias

import (
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

func (c *checker) clip(w *sliceflow.Op) *finding.Fix     { return nil }
func (c *checker) limit(w *sliceflow.Value) *finding.Fix { return nil }
