package driver

import (
	"fmt"
	"go/ast"
	"go/types"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/relevance"
	"github.com/listlint/listlint/internal/sliceflow"
)

// A digest is a fact that changes with every type and fact that its object uses.
type digest struct{ Sum uint32 }

func (*digest) AFact() {}

// A probe is a check that keeps the engine's contract, and reports every body
// that it reads with its digest. So any type or fact that a driver gets wrong
// changes a finding.
type probe struct {
	check *analysis.Analyzer

	mu   sync.Mutex
	runs []string // the packages analysed, with a + for test files
}

func newProbe() *probe {
	p := new(probe)
	facts := &analysis.Analyzer{
		Name: "digest", Doc: "digest", FactTypes: []analysis.Fact{new(digest)},
		ResultType: reflect.TypeFor[*finding.Report](), Run: p.run,
	}
	p.check = &analysis.Analyzer{
		Name: "probe", Doc: "probe", Requires: []*analysis.Analyzer{facts}, ResultType: facts.ResultType,
		Run: func(pass *analysis.Pass) (any, error) { return pass.ResultOf[facts], nil },
	}
	return p
}

// analysed returns the packages analysed since it was last called.
func (p *probe) analysed() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	runs := slices.Sorted(slices.Values(p.runs))
	p.runs = nil
	return strings.Join(runs, " ")
}

func (p *probe) run(pass *analysis.Pass) (any, error) {
	report := new(finding.Report)
	if relevance.IsOpaque(pass.Pkg.Path()) {
		pass.ExportObjectFact = func(types.Object, analysis.Fact) {}
	}
	for _, tests := range []bool{false, true} {
		files := slices.DeleteFunc(slices.Clone(pass.Files), func(f *ast.File) bool {
			return tests != strings.HasSuffix(pass.Fset.File(f.FileStart).Name(), "_test.go")
		})
		if len(files) == 0 {
			continue
		}
		p.mu.Lock()
		p.runs = append(p.runs, pass.Pkg.Path()+map[bool]string{true: "+"}[tests])
		p.mu.Unlock()
		needed := relevance.Bodies(files, tests)
		var unknown []*ast.File
		if relevance.IsExternal(pass.Pkg.Path(), pass.Module) {
			unknown = relevance.BehindC(files)
		}
		for _, file := range files {
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); !ok {
					markDeclared(pass, decl)
				} else if needed[fn] && !slices.Contains(unknown, file) {
					report.Findings = append(report.Findings, digestFunc(pass, fn))
				}
			}
		}
	}
	return report, nil
}

func markDeclared(pass *analysis.Pass, decl ast.Decl) {
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			switch obj := pass.TypesInfo.Defs[n].(type) {
			case *types.Var, *types.Func:
				pass.ExportObjectFact(obj, &digest{crc32.ChecksumIEEE([]byte(obj.Name()))})
			}
		case *ast.FuncLit, *ast.CompositeLit:
			return false
		}
		return true
	})
}

func digestFunc(pass *analysis.Pass, fn *ast.FuncDecl) finding.Finding {
	if fn.Name.Name == "Panic" && pass.Pkg.Name() == "faulty" {
		panic("the probe gave up")
	}
	sum := crc32.NewIEEE()
	for n := range ast.Preorder(fn.Body) {
		id, _ := n.(*ast.Ident)
		obj := pass.TypesInfo.Uses[id]
		switch used := obj.(type) {
		case *types.Func:
			obj = used.Origin()
			fmt.Fprint(sum, used.Origin().FullName())
		case *types.Var:
			obj = used.Origin()
		case *types.Const:
			fmt.Fprint(sum, used.Val().Kind(), used.Val().ExactString())
		case *types.TypeName:
		default:
			continue
		}
		var fact digest
		fmt.Fprint(sum, obj.Type(), obj.Type().Underlying(), pass.ImportObjectFact(obj, &fact), fact)
	}
	if obj := pass.TypesInfo.Defs[fn.Name]; obj != nil {
		pass.ExportObjectFact(obj, &digest{sum.Sum32()})
	}
	at := pass.Fset.Position(fn.Pos())
	return finding.Finding{
		Span: finding.Span{File: at.Filename, Line: at.Line, Column: at.Column, Pos: fn.Pos()},
		Func: fn.Name.Name, Summary: fmt.Sprintf("%08x", sum.Sum32()),
	}
}

// flowProbe reports what the engine makes of every function that it reads.
var flowProbe = &analysis.Analyzer{
	Name: "flow", Doc: "flow", Requires: []*analysis.Analyzer{flowpass.Analyzer}, ResultType: reflect.TypeFor[*finding.Report](),
	Run: func(pass *analysis.Pass) (any, error) {
		report := new(finding.Report)
		for _, fn := range pass.ResultOf[flowpass.Analyzer].(*sliceflow.Package).Funcs {
			// The package initialiser has no syntax, and one for tests that need not run.
			if fn.SSA.Syntax() != nil {
				at := pass.Fset.Position(fn.Pos)
				report.Findings = append(report.Findings, finding.Finding{
					Span: finding.Span{File: at.Filename, Line: at.Line, Column: at.Column}, Summary: fmt.Sprint(fn.Summary),
				})
			}
		}
		return report, nil
	},
}
