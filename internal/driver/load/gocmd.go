package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/cli/gomod"
)

// An Env is the go command's configuration, as far as it can change an answer.
type Env struct {
	GOVERSION, GOROOT, GOOS, GOARCH, GOEXPERIMENT, GOFIPS140, GOFLAGS      string
	GO386, GOAMD64, GOARM, GOARM64, GOMIPS, GOMIPS64, GOPPC64, GORISCV64   string
	GOWASM, GO111MODULE, GOMOD, GOWORK, GOPATH, GOMODCACHE, GOENV, CC, CXX string
	CGO_ENABLED                                                            string
}

// flag returns the value that GOFLAGS gives a flag.
func (e *Env) flag(name string) (value string) {
	for rest := e.GOFLAGS; ; {
		if rest = strings.TrimSpace(rest); rest == "" {
			return value
		}
		end := " "
		if rest[0] == '"' || rest[0] == '\'' {
			end, rest = rest[:1], rest[1:]
		}
		var word string
		word, rest, _ = strings.Cut(rest, end)
		if v, ok := strings.CutPrefix(strings.TrimLeft(word, "-"), name+"="); ok {
			value = v
		}
	}
}

// cgoSettings returns the settings that only cgo reads. Asking go env for them
// would run the C compiler.
func (e *Env) cgoSettings() []string {
	saved, _ := os.ReadFile(e.GOENV)
	return slices.DeleteFunc(append(strings.Split(string(saved), "\n"), slices.Sorted(slices.Values(os.Environ()))...), func(s string) bool {
		return !strings.HasPrefix(s, "CGO_") && !strings.HasPrefix(s, "PKG_CONFIG") && !strings.HasPrefix(s, "CPATH=") && !strings.HasPrefix(s, "C_INCLUDE_PATH=")
	})
}

// listed is a package as go list prints it.
type listed struct {
	ImportPath, Name, Dir              string
	DepOnly                            bool
	GoFiles, TestGoFiles, XTestGoFiles []string
	CgoFiles, SwigFiles, SwigCXXFiles  []string
	CFiles, CXXFiles, HFiles, MFiles   []string
	Imports, TestImports, XTestImports []string
	ImportMap                          map[string]string
	Module                             *Module
	Error                              *listError
}

type listError struct{ Pos, Err string }

func (e *listError) String() string {
	if e.Pos == "" {
		return strings.TrimSpace(e.Err)
	}
	return e.Pos + ": " + strings.TrimSpace(e.Err)
}

// compiled is a package as go list -compiled prints it.
type compiled struct {
	ImportPath      string
	CompiledGoFiles []string
	Error           *listError
}

func fieldNames[T any]() (names []string) {
	for field := range reflect.TypeFor[T]().Fields() {
		names = append(names, field.Name)
	}
	return names
}

// goJSON runs the go command, and returns the values that it prints and its warnings.
func goJSON[T any](ctx context.Context, q Query, args ...string) (values []*T, warnings string, err error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = q.Dir
	// The go command is short-lived, and spends a third of its time collecting.
	cmd.Env = slices.Concat([]string{"GOGC=400"}, cmd.Environ(), q.Env)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	warnings = strings.TrimSpace(stderr.String())
	if err != nil {
		return nil, "", errors.New(cmp.Or(warnings, "running the go command: "+err.Error()))
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		value := new(T)
		if err := decoder.Decode(value); err == io.EOF {
			return values, warnings, nil
		} else if err != nil {
			return nil, "", fmt.Errorf("reading the output of go %s: %w", args[0], err)
		}
		values = append(values, value)
	}
}

func goEnv(ctx context.Context, q Query) (*Env, error) {
	envs, _, err := goJSON[Env](ctx, q, append([]string{"env", "-json"}, fieldNames[Env]()...)...)
	if err != nil {
		return nil, err
	}
	if len(envs) != 1 {
		return nil, errors.New("go env printed no settings")
	}
	return envs[0], nil
}

// goList asks only for T's fields, which spares go list much work.
func goList[T any](ctx context.Context, q Query, flags, patterns []string) ([]*T, string, error) {
	args := []string{"list", "-e", "-pgo=off", "-buildvcs=false", "-json=" + strings.Join(fieldNames[T](), ",")}
	if q.Tags != "" {
		args = append(args, "-tags="+q.Tags)
	}
	if q.Overlay != "" {
		args = append(args, "-overlay="+q.Overlay)
	}
	return goJSON[T](ctx, q, slices.Concat(args, flags, []string{"--"}, patterns)...)
}

// readOverlay returns the replacements of an -overlay file by absolute path.
func readOverlay(name, dir string) (map[string]string, error) {
	if name == "" {
		return nil, nil
	}
	data, err := os.ReadFile(gomod.Absolute(dir, name))
	var overlay struct{ Replace map[string]string }
	if err == nil {
		err = json.Unmarshal(data, &overlay)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the overlay %s: %w", name, err)
	}
	replace := map[string]string{}
	for from, to := range overlay.Replace {
		replace[gomod.Absolute(dir, from)] = gomod.Absolute(dir, to)
	}
	return replace, nil
}
