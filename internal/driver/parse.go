package driver

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"

	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/driver/parallel"
	"github.com/listlint/listlint/internal/relevance"
	"github.com/listlint/listlint/internal/ssaview"
)

// A source is a set of parsed files: a package proper, or one kind of its tests.
type source struct {
	fset    *token.FileSet
	files   []*ast.File
	content map[string][]byte
	needed  map[*ast.FuncDecl]bool // the bodies that the engine reads
}

func (r *run) parseLibrary(n *node, fset *token.FileSet) (*source, error) {
	files, err := r.graph.Compiled(n.Package)
	if err != nil {
		return nil, err
	}
	if n.typesOnly() {
		return parseFiles(fset, files, 0)
	}
	return parse(fset, files, false)
}

// typesOnly reports whether nothing is wanted of a package but its types.
func (n *node) typesOnly() bool { return !n.Root && relevance.IsOpaque(n.Path) }

// parse parses files for analysis.
func parse(fset *token.FileSet, files []*load.File, tests bool) (*source, error) {
	src, err := parseFiles(fset, files, parser.ParseComments)
	if err == nil {
		src.needed = relevance.Bodies(src.files, tests)
	}
	return src, err
}

// parseFiles parses in parallel, yet places the files in fset in their own
// order, so that the order of positions is the same in every run.
func parseFiles(fset *token.FileSet, files []*load.File, mode parser.Mode) (*source, error) {
	src := &source{fset: fset, files: make([]*ast.File, len(files)), content: make(map[string][]byte, len(files))}
	sets := make([]*token.FileSet, len(files))
	base := fset.Base() + 1
	for i, f := range files {
		data, err := f.Read()
		if err != nil {
			return nil, err
		}
		src.content[f.Path] = data
		sets[i] = token.NewFileSet()
		sets[i].AddFile("", base-1, 0)
		base += len(data) + 1
	}
	failures := make([]error, len(files))
	parallel.For(len(files), func(i int) {
		path := files[i].Path
		src.files[i], failures[i] = parser.ParseFile(sets[i], path, src.content[path], mode|parser.SkipObjectResolution)
		fset.AddExistingFiles(sets[i].File(src.files[i].FileStart))
	})
	var all sourceErrors
	for _, err := range failures {
		list, _ := errors.AsType[scanner.ErrorList](err)
		for _, e := range list {
			all = append(all, e.Error())
		}
	}
	if all != nil {
		return nil, all
	}
	return src, nil
}

// readFile is analysis.Pass.ReadFile. It returns the bytes that were parsed.
func (s *source) readFile(name string) ([]byte, error) {
	if data, ok := s.content[name]; ok {
		return data, nil
	}
	return nil, fmt.Errorf("%s is not among the files being analysed", name)
}

func (s *source) holds(pos token.Pos) bool {
	return ssaview.FileAt(s.files, pos) != nil
}

func (s *source) funcs(yield func(*ast.FuncDecl) bool) {
	for _, file := range s.files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && !yield(fn) {
				return
			}
		}
	}
}
