package demand

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func source(name, text string, imports ...*Package) *Package {
	return &Package{
		Path: name, Name: name,
		Files: func() []File { return []File{{name + ".go", []byte(text)}} },
		Import: func(path string) *Package {
			if i := slices.IndexFunc(imports, func(p *Package) bool { return p.Path == path }); i >= 0 {
				return imports[i]
			}
			return nil
		},
	}
}

func excerpt(dependency, user string) Excerpt {
	dep := source("dep", dependency)
	root := source("root", "package root; import `dep`; func _() { "+user+" }", dep)
	root.Whole = true
	Plan([]*Package{root, dep})
	return dep.Excerpt()
}

const sample = `// Package dep has a "{" in a comment.
package dep // and here: (

const (
	Zero = iota
	One
)
const (
	Brace = '{'
	Quote = "\"}"
)
var (
	Table = map[string][]int{"a": {Far}}
	Sized = [...]int{1, 2}
	Hook  = func() int { return far() }
	Made  = New()
	X, Y  = 1., [1]int{Far}
)
const Far = 1
func far() int { return /* } */ 0 }
type (
	Client struct {
		Inner "tag"
		a, Next *Other
		Generic[Item]
	}
	Inner struct{}
	Other struct{}
	Item  struct{}
	Generic[T any] struct{ V T }
	Doer interface{ Do() Other }
)
func New() *Client { return nil }
func (*Client) Do() Other { return Other{} }
func (Inner) Promoted() {}
func (Other) Do() Other { far(); return Other{} }
func (Item) Last() {}
func (g Generic[T]) Get() T { return g.V }
func Shape() struct{ A interface{ M() } } { panic(0) }
type File struct{}
func Open() *File { return nil }
func (*File) Write([]byte) {}
func
Split() {}
`

func TestExcerpt(t *testing.T) {
	const client = "Client Generic Inner Item Other"
	for _, tt := range []struct{ user, names, calls string }{
		{"", "", ""},
		{"_ = dep.One", "One Zero", ""},
		{"_ = dep.Quote", "Quote", ""},
		{"_ = dep.Table", "Table", ""},
		{"_ = dep.Sized", "Sized", ""},
		{"_ = dep.Hook", "Hook", ""},
		{"_ = dep.X", "Far X Y", ""},
		{"dep.Split()", "Split", "Split"},
		{"dep.Shape().A.M()", "Shape", ".M Shape"},
		{"dep.Made.Promoted()", "Client Generic Inner Item Made New Other", "Inner.Promoted"},
		{"new(dep.Client).Do", client + " far", "Client.Do Other.Do far"},
		{"new(dep.Client).Next", client, ""},
		{"new(dep.Client).Get().Last()", client, "Generic.Get Item.Last"},
		{"dep.Open() }; func _(w interface{ Write([]byte) }) { w.Write(nil)", "File Open", "File.Write Open"},
		{"var d dep.Doer; d.Do()", "Client Doer Generic Inner Item Other far", ".Do Client.Do Other.Do far"},
	} {
		for _, text := range []string{sample, "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n")} {
			e := excerpt(text, tt.user)
			fset := token.NewFileSet()
			var files []*ast.File
			for _, f := range e.Files {
				file, err := parser.ParseFile(fset, f.Path, f.Text, 0)
				if err != nil {
					t.Fatalf("%s: %v in\n%s", tt.user, err, f.Text)
				}
				files = append(files, file)
				for _, decl := range file.Decls {
					if fn, ok := decl.(*ast.FuncDecl); ok {
						at := fset.Position(fn.Name.Pos())
						if line := strings.Split(text, "\n")[at.Line-1]; !strings.HasPrefix(line[at.Column-1:], fn.Name.Name) {
							t.Errorf("%s: %s has moved to %v", tt.user, fn.Name, at)
						}
					}
				}
			}
			pkg, err := new(types.Config).Check("dep", fset, files, nil)
			if names, calls := strings.Join(pkg.Scope().Names(), " "), strings.Join(e.Calls, " "); err != nil || names != tt.names || calls != tt.calls {
				t.Errorf("%s: got %q, %q and %v; want %q and %q", tt.user, names, calls, err, tt.names, tt.calls)
			}
		}
	}
}

func TestIndexAgreesWithParser(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "[gnt]*", "*", "*.go"))
	if len(paths) == 0 {
		t.Skip("the standard library's source is not there")
	}
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		file, err := parser.ParseFile(token.NewFileSet(), path, text, 0)
		if err != nil {
			continue
		}
		got, want := slices.Sorted(maps.Keys(source("p", string(text)).indexed().decls)), slices.Sorted(maps.Keys(file.Scope.Objects))
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func FuzzExcerpt(f *testing.F) {
	for i := range len(sample) {
		f.Add(sample[:i])
	}
	f.Add("package dep; type A = B; type B = A; func (A) Do() {}; var New A")
	f.Fuzz(func(t *testing.T, text string) {
		e := excerpt(text, "dep.New().Do(dep.Table, dep.Hook, dep.One, dep.Quote, dep.X, dep.Shape, dep.Client, dep.Doer).Next.Get()")
		for _, f := range e.Files {
			if got, most := strings.Count(string(f.Text), "\n"), strings.Count(text, "\n"); got > most {
				t.Errorf("the excerpt has %d lines, and the source %d", got, most)
			}
		}
	})
}
