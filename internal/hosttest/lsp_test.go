//go:build hosts

package hosttest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// An editor speaks as much LSP as the tests need.
type editor struct {
	t         testing.TB
	in        io.Writer
	out       *textproto.Reader
	lastID    int
	versions  map[string]int
	published map[string]publication // the latest for each URI
}

// An object is JSON of a shape that the protocol defines.
type object = map[string]any

type lspMessage struct {
	ID                    json.RawMessage
	Method                string
	Params, Result, Error json.RawMessage
}

type publication struct {
	URI         string
	Version     int
	Diagnostics []diagnostic
}

type diagnostic struct {
	Range              lspRange        `json:"range"`
	Severity           int             `json:"severity"`
	Source             string          `json:"source"`
	Message            string          `json:"message"`
	RelatedInformation json.RawMessage `json:"relatedInformation,omitempty"`
	CodeDescription    json.RawMessage `json:"codeDescription,omitempty"`
}

type lspRange struct {
	Start lspPosition `json:"start"`
	End   lspPosition `json:"end"`
}

type lspPosition struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

func uriOf(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// startEditor starts a language server on a folder, with gopls settings.
func startEditor(t testing.TB, server, dir string, settings object) *editor {
	cmd := exec.Command(server)
	cmd.Dir = dir
	e := &editor{
		t: t, in: must(cmd.StdinPipe())(t), out: textproto.NewReader(bufio.NewReader(must(cmd.StdoutPipe())(t))),
		versions: map[string]int{}, published: map[string]publication{},
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// Ending the server ends a wait for something that never comes.
	watchdog := time.AfterFunc(10*time.Minute, func() { cmd.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		cmd.Process.Kill()
		cmd.Wait()
	})
	call[json.RawMessage](e, "initialize", object{
		"rootUri": uriOf(dir), "initializationOptions": settings,
		"capabilities": object{"textDocument": object{"publishDiagnostics": object{"relatedInformation": true}}},
	})
	e.send(object{"method": "initialized", "params": object{}})
	return e
}

func (e *editor) send(message object) {
	message["jsonrpc"] = "2.0"
	data := must(json.Marshal(message))(e.t)
	must(fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(data), data))(e.t)
}

// receive reads one message, and deals with it unless it is a response.
func (e *editor) receive() lspMessage {
	header, err := e.out.ReadMIMEHeader()
	if err != nil {
		e.t.Fatalf("the server ended: %v; it last published %+v", err, e.published)
	}
	data := make([]byte, must(strconv.Atoi(header.Get("Content-Length")))(e.t))
	must(io.ReadFull(e.out.R, data))(e.t)
	m := decode[lspMessage](e.t, data)
	if m.Method == "textDocument/publishDiagnostics" {
		p := decode[publication](e.t, m.Params)
		e.published[p.URI] = p
	} else if m.Method != "" && m.ID != nil {
		e.send(object{"id": m.ID, "result": nil})
	}
	return m
}

func call[Result any](e *editor, method string, params object) Result {
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	for {
		if m := e.receive(); m.Method == "" {
			if m.Error != nil {
				e.t.Fatalf("%s: %s", method, m.Error)
			}
			return decode[Result](e.t, m.Result)
		}
	}
}

// edit puts text in a file's buffer, and saves nothing.
func (e *editor) edit(uri, text string) {
	e.versions[uri]++
	document := object{"uri": uri, "version": e.versions[uri]}
	if e.versions[uri] == 1 {
		document["languageId"], document["text"] = "go", text
		e.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": document}})
	} else {
		e.send(object{"method": "textDocument/didChange", "params": object{"textDocument": document, "contentChanges": []object{{"text": text}}}})
	}
}

// await returns the first diagnostics published for a buffer's text that satisfy ok.
func (e *editor) await(uri string, ok func([]diagnostic) bool) []diagnostic {
	for {
		if p := e.published[uri]; p.Version == e.versions[uri] && ok(p.Diagnostics) {
			return p.Diagnostics
		}
		e.receive()
	}
}

// pull asks for all of a file's diagnostics.
func (e *editor) pull(uri string) []diagnostic {
	return call[struct{ Items []diagnostic }](e, "textDocument/diagnostic", object{"textDocument": object{"uri": uri}}).Items
}
