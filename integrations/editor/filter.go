package editor

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"slices"
	"strconv"
	"time"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/cli/settings"
	"github.com/listlint/listlint/internal/finding"
)

const publishMethod = "textDocument/publishDiagnostics"

// An object is JSON whose other fields pass through unread.
type object map[string]json.RawMessage

func field[T any](o object, name string) (value T) {
	_ = json.Unmarshal(o[name], &value) // one that is missing, or of another shape, is zero
	return value
}

func encode[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value) // all are plain data, or were JSON
	return data
}

type filter struct {
	editor    io.Writer
	published map[string][]byte // by URI, the server's last word, if it had findings
	modules   map[string]*module
	changed   bool // some settings did, since the last look
}

// A module is the state of its settings when they were last read.
type module struct {
	digest     string
	files      *settings.Finder
	complained bool
}

// Filter copies a language server's messages to an editor, without the findings
// that the settings hide. When those change, it publishes the findings anew.
func Filter(editor io.Writer, server io.Reader) error {
	messages := make(chan []byte)
	var readErr error
	go func() {
		defer close(messages)
		readErr = read(server, messages)
	}()
	f := &filter{editor: editor, published: map[string][]byte{}, modules: map[string]*module{}}
	for look := time.Tick(time.Second); ; {
		var err error
		select {
		case message, ok := <-messages:
			if !ok {
				return readErr
			}
			err = f.pass(message)
		case <-look:
			err = f.refresh()
		}
		if err != nil {
			return err
		}
	}
}

func read(server io.Reader, messages chan<- []byte) error {
	for r := textproto.NewReader(bufio.NewReader(server)); ; {
		header, err := r.ReadMIMEHeader()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		size, err := strconv.ParseUint(header.Get("Content-Length"), 10, 31)
		if err != nil {
			return err
		}
		message := make([]byte, size)
		if _, err := io.ReadFull(r.R, message); err != nil {
			return err
		}
		messages <- message
	}
}

func (f *filter) write(message []byte) error {
	_, err := fmt.Fprintf(f.editor, "Content-Length: %d\r\n\r\n%s", len(message), message)
	return err
}

// pass writes a message, with its diagnostics sifted, whether pushed or pulled.
func (f *filter) pass(message []byte) error {
	labelled := bytes.Contains(message, []byte(`"`+labelPrefix))
	var m object
	if !labelled && !bytes.Contains(message, []byte(publishMethod)) || json.Unmarshal(message, &m) != nil {
		return f.write(message)
	}
	outer, inner := "result", "items"
	if field[string](m, "method") == publishMethod {
		outer, inner = "params", "diagnostics"
		uri := field[string](field[object](m, outer), "uri")
		if f.published[uri] = message; !labelled {
			delete(f.published, uri)
		}
	}
	body := field[object](m, outer)
	if diagnostics := field[[]object](body, inner); labelled && diagnostics != nil {
		diagnostics, err := f.sift(diagnostics)
		if err != nil {
			return err
		}
		body[inner] = encode(diagnostics)
		m[outer] = encode(body)
		message = encode(m)
	}
	return f.write(message)
}

// sift returns what is left of one file's diagnostics, each with its rule in place of its label.
func (f *filter) sift(diagnostics []object) ([]object, error) {
	var (
		last     label
		findings []*finding.Finding
		kept     = []object{}
		shownAs  = map[*finding.Finding]object{}
	)
	for _, d := range diagnostics {
		l, ok := readLabel(field[string](d, "code"))
		if !ok {
			kept = append(kept, d)
			continue
		}
		d["code"] = encode(l.Rule)
		delete(d, "codeDescription")
		last, findings = l, append(findings, l.finding())
		shownAs[findings[len(findings)-1]] = d
	}
	if findings == nil {
		return kept, nil
	}
	slices.SortStableFunc(findings, func(a, b *finding.Finding) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	m := f.module(cmp.Or(gomod.Root(last.Dir), last.Dir))
	if shown, err := m.files.Select(last.Dir, last.Package, findings, nil); err == nil {
		findings = shown
	} else if !m.complained {
		const errorMessage = 1
		m.complained = true
		params := object{"type": encode(errorMessage), "message": encode("listlint: " + err.Error())}
		if err := f.write(encode(object{"jsonrpc": encode("2.0"), "method": encode("window/showMessage"), "params": encode(params)})); err != nil {
			return nil, err
		}
	}
	for _, shown := range findings {
		kept = append(kept, shownAs[shown])
	}
	return kept, nil
}

// module returns the present settings of the module at root.
func (f *filter) module(root string) *module {
	files := &settings.Finder{Rules: analyzers.Rules()}
	if digest, last := files.Digest(root), f.modules[root]; last == nil || last.digest != digest {
		f.modules[root], f.changed = &module{digest: digest, files: files}, f.changed || last != nil
	}
	return f.modules[root]
}

func (f *filter) refresh() error {
	for root := range f.modules {
		f.module(root)
	}
	if !f.changed {
		return nil
	}
	f.changed = false
	for _, message := range f.published {
		if err := f.pass(message); err != nil {
			return err
		}
	}
	return nil
}
