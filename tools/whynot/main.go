// Whynot says what appendalias makes of a line: the hazard that it has seen
// there, or the first link of a witness that it has not.
//
//	go run ./tools/whynot FILE:LINE
package main

import (
	"fmt"
	"go/token"
	"io"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/witness"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: whynot FILE:LINE")
	}
	if err := run(os.Stdout, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, where string) error {
	colon := strings.LastIndexByte(where, ':')
	line, err := strconv.Atoi(where[colon+1:])
	if colon < 0 || err != nil {
		return fmt.Errorf("want FILE:LINE, not %q", where)
	}
	file, err := filepath.Abs(where[:colon])
	if err != nil {
		return err
	}
	config := &packages.Config{Mode: packages.LoadAllSyntax, Dir: filepath.Dir(file), Tests: strings.HasSuffix(file, "_test.go")}
	pkgs, err := packages.Load(config, "file="+file)
	if err != nil {
		return err
	}
	if packages.PrintErrors(pkgs) > 0 || len(pkgs) == 0 {
		return fmt.Errorf("cannot load the package of %s", file)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{flowpass.Analyzer}, pkgs[:1], nil)
	if err != nil {
		return err
	}
	here := func(pos token.Pos) bool {
		at := pkgs[0].Fset.Position(pos)
		return at.Filename == file && at.Line == line
	}
	for _, answer := range answers(graph.Roots[0].Result.(*sliceflow.Package), here) {
		fmt.Fprintln(out, answer)
	}
	return nil
}

// answers returns what the search of each function has to say of a line.
func answers(flow *sliceflow.Package, here func(token.Pos) bool) (lines []string) {
	for _, fn := range flow.Funcs {
		result, said := witness.Search(fn), len(lines)
		for _, h := range result.Hazards {
			if here(h.At) || here(h.Writing) {
				lines = append(lines, fmt.Sprintf("%s: %v", fn.SSA.Name(), describe(h)))
			}
		}
		farthest, writes := witness.NotProposed, false
		for _, op := range fn.Ops {
			if op.Kind <= sliceflow.OpKeep && op.Kind != sliceflow.OpRead && here(op.Pos()) {
				farthest, writes = max(farthest, result.Dropped[op.Pos()]), true
			}
		}
		if writes && len(lines) == said {
			lines = append(lines, fmt.Sprintf("%s: dropped: %v", fn.SSA.Name(), reasons[farthest]))
		}
	}
	if lines == nil {
		return []string{"nothing on this line writes to a slice, or gives one away"}
	}
	return lines
}

func describe(h witness.Hazard) string {
	word := func(words string, i uint8) string { return strings.Fields(words)[i] }
	return fmt.Sprintf("%s (%s): %s; use: %s; holder: %s; varies: %v; room: %s", word("lost extends edits scratch escapes shares", uint8(h.Kind)),
		word("sure likely possible", uint8(h.Doubt)), h.Name, word("none read passed returned stored sent started", uint8(h.Use)),
		word("none parameter receiver global captured context pool unknown", uint8(h.Holder.Root)), h.Varies, word("none unknown maybe sure", uint8(h.Spare.Room)))
}

var reasons = [...]string{
	witness.NotProposed: "it is not proposed: the core sees no second view of the array",
	witness.NeverRuns:   "no path that was tried comes to a write here",
	witness.NoRoom:      "there is no room, so that append copies",
	witness.NoOverlap:   "no other view shows the cells that are written",
	witness.SameData:    "the cells hold the same data already",
	witness.NotRead:     "no view that loses data is used afterwards",
	witness.WrittenBack: "the result takes the place of the slice that it was made from",
}
