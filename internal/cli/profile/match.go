package profile

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	pprof "github.com/google/pprof/profile"

	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
)

// matched is a profile laid over the analysed code. Paths cannot do the
// matching, since the program may have been built elsewhere or with -trimpath:
// each folder in the profile is matched to a package by its functions.
type matched struct {
	covered   map[string]bool // by import path
	files     map[fileKey]*file
	functions map[*pprof.Function]placed
}

type fileKey struct{ pkg, base string }

// placed says where a function of the profile is now.
type placed struct {
	file  *file
	moved int // lines down since the profile was taken
}

func match(data *pprof.Profile, pkgs []driver.Package) *matched {
	m := &matched{covered: map[string]bool{}, files: map[fileKey]*file{}, functions: map[*pprof.Function]placed{}}
	folders := map[string][]function{}
	for _, fn := range data.Function {
		dir, base := path.Split(strings.ReplaceAll(fn.Filename, `\`, "/"))
		if strings.HasSuffix(base, ".go") && !strings.HasSuffix(base, "_test.go") {
			folders[dir] = append(folders[dir], parseFunction(fn, base))
		}
	}
	bySymbol := map[string][]*driver.Package{}
	for i := range pkgs {
		pkg := &pkgs[i]
		// Under go test, even package main goes by its import path.
		bySymbol[pkg.Path] = append(bySymbol[pkg.Path], pkg)
		if pkg.Name == "main" && pkg.Path != "main" {
			bySymbol["main"] = append(bySymbol["main"], pkg)
		}
	}
	for dir, funcs := range folders {
		if pkg := m.owner(dir, funcs, bySymbol); pkg != nil {
			m.place(pkg, funcs)
		}
	}
	m.index(data)
	return m
}

// A function is one of the profile's, with its symbol taken apart.
type function struct {
	*pprof.Function
	pkg  string // an import path, or "main"
	decl string // "F" or "T.M": its declaration, or for a closure the one around it
	// closure marks a function with no declaration of its own. One that was
	// inlined is named after the caller, which may be in any package.
	closure bool
	base    string // its file's name
}

var (
	typeArguments = regexp.MustCompile(`\[[^][]*\]`) // the innermost
	closureSuffix = regexp.MustCompile(`(\.(func|gowrap|deferwrap)\d|-range\d|-fm$|^init(\.\d+)?$|^map\.init\.).*`)
	parentheses   = strings.NewReplacer("(*", "", ")", "")
)

func parseFunction(fn *pprof.Function, base string) function {
	symbol := fn.Name
	for typeArguments.MatchString(symbol) {
		symbol = typeArguments.ReplaceAllString(symbol, "")
	}
	dir, last := path.Split(symbol)
	pkg, name, _ := strings.Cut(last, ".")
	if plain, err := url.PathUnescape(pkg); err == nil { // the linker escapes its dots
		pkg = plain
	}
	decl := closureSuffix.ReplaceAllString(name, "")
	return function{Function: fn, pkg: dir + pkg, decl: parentheses.Replace(decl), closure: decl != name, base: base}
}

// owner returns the package that a folder of the profile holds, or nil.
func (m *matched) owner(dir string, funcs []function, bySymbol map[string][]*driver.Package) *driver.Package {
	if declared := slices.DeleteFunc(slices.Clone(funcs), func(fn function) bool { return fn.closure }); len(declared) > 0 {
		funcs = declared
	}
	var best *driver.Package
	var bestFit, bestTail int
	tried := map[string]bool{}
	for _, fn := range funcs {
		if tried[fn.pkg] {
			continue
		}
		tried[fn.pkg] = true
		for _, pkg := range bySymbol[fn.pkg] {
			known, unmoved := m.fit(pkg, funcs)
			if known == 0 {
				continue
			}
			tail := max(commonTail(dir, filepath.ToSlash(filepath.Dir(pkg.Files[0]))), commonTail(dir, pkg.Path))
			// Every program has a main.main, so that its name alone shows nothing.
			if fn.pkg == "main" && (2*known <= len(funcs) || known+unmoved+tail < 2) {
				continue
			}
			if cmp.Or(cmp.Compare(known+unmoved, bestFit), cmp.Compare(tail, bestTail)) > 0 {
				best, bestFit, bestTail = pkg, known+unmoved, tail
			}
		}
	}
	return best
}

// fit counts the functions that the package declares, and those of them that
// start on the line that the profile gives.
func (m *matched) fit(pkg *driver.Package, funcs []function) (known, unmoved int) {
	for _, fn := range funcs {
		file := m.read(pkg, fn.base)
		start, declared := file.decls[fn.decl]
		switch {
		case fn.closure && file.closures[int(fn.StartLine)], !fn.closure && declared && start == int(fn.StartLine):
			known++
			unmoved++
		case declared:
			known++
		}
	}
	return known, unmoved
}

// commonTail counts the elements with which two paths both end.
func commonTail(a, b string) int {
	as, bs := strings.Split(path.Clean(a), "/"), strings.Split(path.Clean(b), "/")
	n := 0
	for n < min(len(as), len(bs)) && as[len(as)-1-n] == bs[len(bs)-1-n] {
		n++
	}
	return n
}

// place lays a folder's functions over its package, and follows those that moved.
func (m *matched) place(pkg *driver.Package, funcs []function) {
	m.covered[pkg.Path] = true
	// In this order a closure follows the function around it, and moves with it.
	slices.SortFunc(funcs, func(a, b function) int { return cmp.Compare(a.StartLine, b.StartLine) })
	moved := map[*file]int{}
	for _, fn := range funcs {
		file := m.read(pkg, fn.base)
		start, declared := file.decls[fn.decl]
		switch {
		case fn.StartLine == 0 || fn.decl == "": // nothing to compare
		case fn.closure:
			file.changed = file.changed || !file.closures[int(fn.StartLine)]
		case !declared:
			file.changed = true
			continue
		default:
			moved[file] = start - int(fn.StartLine)
			file.changed = file.changed || moved[file] != 0
		}
		m.functions[fn.Function] = placed{file, moved[file]}
	}
}

// read returns a package's file of that name, which is empty if it has none.
func (m *matched) read(pkg *driver.Package, base string) *file {
	key := fileKey{pkg.Path, base}
	if m.files[key] == nil {
		m.files[key] = newFile()
		if i := slices.IndexFunc(pkg.Files, func(name string) bool { return filepath.Base(name) == base }); i >= 0 {
			m.files[key].parse(pkg.Files[i])
		}
	}
	return m.files[key]
}

// file returns a site's file, which is empty if the profile has nothing of it.
func (m *matched) file(s finding.Site) *file {
	if f := m.files[fileKey{s.Package, filepath.Base(s.File)}]; f != nil {
		return f
	}
	// The profile's frames in a file such as parser.y, named by //line, go unread.
	return &file{changed: filepath.Ext(s.File) != ".go"}
}
