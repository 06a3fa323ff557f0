package profile

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/tools/cover"

	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sat"
)

// A coverage is a profile of how often each block of code ran.
type coverage struct {
	path string
	// blocks are by the path of a file here, and in order.
	blocks map[string][]cover.ProfileBlock
	// checked are the files whose blocks no longer include any that do not fit.
	checked map[string]bool
}

func parseCoverage(name string, content []byte) (source, error) {
	files, err := cover.ParseProfilesFromReader(bytes.NewReader(content))
	switch {
	case err != nil:
		return source{}, fmt.Errorf("%s is not a coverage profile (%w)", name, err)
	case len(files) == 0:
		return source{}, fmt.Errorf("the coverage profile %s covers no code", name)
	case files[0].Mode != "count" && files[0].Mode != "atomic":
		return source{}, fmt.Errorf("the coverage profile %s has mode %q, which does not say how often code ran: take it again with -covermode=count", name, files[0].Mode)
	}
	byName := map[string][]cover.ProfileBlock{}
	for _, file := range files {
		byName[file.FileName] = file.Blocks
	}
	return source{name, func(pkgs []driver.Package) witness {
		c := &coverage{path: name, blocks: map[string][]cover.ProfileBlock{}, checked: map[string]bool{}}
		for _, pkg := range pkgs {
			for _, file := range pkg.Files {
				// A file that was named on the command line goes by its own path.
				for _, name := range []string{path.Join(pkg.Path, filepath.Base(file)), file} {
					if blocks := byName[name]; blocks != nil {
						c.blocks[file] = blocks
					}
				}
			}
		}
		if len(c.blocks) == 0 {
			return nil
		}
		return c.read
	}}, nil
}

// read never finds code cold: a test's inputs are seldom as large as real ones.
func (c *coverage) read(_ string, f *finding.Finding) reading {
	t := tally{coverage: c, runs: 1}
	cost, counters := f.Cost, f.Counters
	if counters.Run != (finding.Spot{}) {
		t.runs = t.total(counters.Run)
	}
	switch {
	case counters.Loops != nil:
		t.growth(&cost, counters)
	case counters.Edit != nil:
		t.edits(&cost, counters)
	default:
		t.unknown = true
	}
	if t.unknown || t.runs == 0 || cost.Count.IsZero() {
		n, known := c.count(finding.Spot{File: f.File, Line: f.Line, Column: f.Column})
		return reading{unreached: known && n == 0}
	}
	cost.Profile, cost.Runs = c.path, t.runs
	return reading{sized: &cost, counted: true}
}

// A tally reads the counts of one finding.
type tally struct {
	*coverage
	runs    int64
	unknown bool // the profile lacks one
}

func (t *tally) total(at finding.Spot) int64 {
	n, known := t.count(at)
	t.unknown = t.unknown || !known
	return n
}

// perRun returns the mean of a total, to the nearest whole.
func (t *tally) perRun(total int64) int64 { return sat.Add(total, t.runs/2) / max(t.runs, 1) }

func (t *tally) growth(c *finding.Cost, counters finding.Counters) {
	var added int64
	for _, l := range counters.Loops {
		added = sat.Add(added, sat.Mul(t.total(l.Body), l.Adds))
	}
	if c.Count.Basis() != finding.BasisConstant {
		c.Count = finding.Measured(sat.Add(counters.Once, t.perRun(added)))
	}
}

func (t *tally) edits(c *finding.Cost, counters finding.Counters) {
	edits := int64(math.MaxInt64)
	for _, at := range counters.Edit {
		edits = min(edits, t.total(at))
	}
	edits = t.perRun(edits)
	c.Count = finding.Measured(edits)
	builds := c.Len.IsZero()
	switch {
	case !builds && c.Len.Basis() != finding.BasisAssumed: // the code limits it
	case !counters.Alone:
		c.Len = finding.Assumed(c.Len.Text)
	case c.Work == finding.Delete || c.Work == finding.DeleteFront:
		length := sat.Mul(edits, max(c.Batch, 1))
		if c.StartAssumed = counters.Each == (finding.Spot{}); !c.StartAssumed {
			length = max(length, t.perRun(t.total(counters.Each)))
		}
		c.Len = finding.Measured(length)
	case builds || c.Work != finding.Rebuild:
		c.Len, c.StartAssumed = finding.Size{}, !counters.Empty
	}
}

// count returns how often the code at a spot ran, and whether the profile tells.
func (c *coverage) count(at finding.Spot) (int64, bool) {
	if !c.checked[at.File] && c.blocks[at.File] != nil {
		c.checked[at.File], c.blocks[at.File] = true, fitted(at.File, c.blocks[at.File])
	}
	// A block starts at its brace, or from Go 1.27 on at its first statement.
	blocks := c.blocks[at.File]
	i, _ := slices.BinarySearchFunc(blocks, point{at.Line, at.Column + 1}, func(b cover.ProfileBlock, p point) int { return endOf(b).compare(p) })
	if i == len(blocks) || blocks[i].Count < 0 {
		return 0, false
	}
	return int64(blocks[i].Count), true
}

type point struct{ line, column int }

func endOf(b cover.ProfileBlock) point { return point{b.EndLine, b.EndCol} }

func (p point) compare(q point) int {
	return cmp.Or(cmp.Compare(p.line, q.line), cmp.Compare(p.column, q.column))
}

// fitted returns the blocks of a file up to the first declaration that has
// changed or moved since the profile was taken. One of a negative count ends each.
func fitted(name string, blocks []cover.ProfileBlock) (fit []cover.ProfileBlock) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	at := func(pos token.Pos) point {
		p := fset.PositionFor(pos, false)
		return point{p.Line, p.Column}
	}
	for _, decl := range syntax.Decls {
		// A block ends where a statement or a body starts or ends, or with a line.
		ends := map[point]bool{}
		for n := range ast.Preorder(decl) {
			if _, ok := n.(ast.Stmt); ok {
				ends[at(n.Pos())], ends[at(n.End())] = true, true
			}
		}
		last, n := at(decl.End()), 0
		for ; n < len(blocks) && last.compare(point{blocks[n].StartLine, blocks[n].StartCol}) > 0; n++ {
			if b := blocks[n]; b.NumStmt > 0 && b.EndCol > 1 && !ends[endOf(b)] {
				return fit
			}
		}
		fit = append(append(fit, blocks[:n]...), cover.ProfileBlock{EndLine: last.line, EndCol: last.column, Count: -1})
		blocks = blocks[n:]
	}
	return fit
}
