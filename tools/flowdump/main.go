// Flowdump prints what the sliceflow pass makes of some functions.
//
//	go run ./tools/flowdump -func=REGEXP PACKAGE...
package main

import (
	"flag"
	"fmt"
	"regexp"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/sliceflow"
)

func main() {
	names := flag.String("func", "", "print only the functions whose names match this `regexp`")
	brief := flag.Bool("summaries", false, "print only the summaries")
	singlechecker.Main(&analysis.Analyzer{
		Name:     "flowdump",
		Doc:      "print the slice flow of functions",
		Requires: []*analysis.Analyzer{flowpass.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			wanted, err := regexp.Compile(*names)
			if err != nil {
				return nil, err
			}
			flow := pass.ResultOf[flowpass.Analyzer].(*sliceflow.Package)
			for _, p := range flow.Problems {
				fmt.Printf("%s:%d: %s\n", p.File, p.Line, p.Message)
			}
			for _, fn := range flow.Funcs {
				if matches := wanted.MatchString(fn.SSA.Name()); matches && *brief {
					fmt.Printf("%s: %v\n", fn.SSA, fn.Summary)
				} else if matches {
					fmt.Println(fn.String())
				}
			}
			return nil, nil
		},
	})
}
