package baseline

import (
	"bytes"
	"maps"
	"strings"
	"testing"
)

// firstVersion is a file as version 1 writes it. It must open for ever.
const firstVersion = `{
  "version": 1,
  "findings": [
    {"package":"a/b","function":"T.M","check":"appendalias","rule":"twin-append","code":"append(s, \"<é>\")","count":2},
    {"package":"a/c","function":"F","check":"loopappend","rule":"grow","code":"append(ids, id)","count":1}
  ]
}
`

var firstVersionHolds = Baseline{
	{"a/c", "F", "loopappend", "grow", "append(ids, id)"}:            1,
	{"a/b", "T.M", "appendalias", "twin-append", `append(s, "<é>")`}: 2,
}

func TestEncode(t *testing.T) {
	if got := string(firstVersionHolds.Encode()); got != firstVersion {
		t.Errorf("got\n%s", got)
	}
	if got, err := Decode(Baseline{}.Encode()); err != nil || len(got) != 0 {
		t.Errorf("the empty baseline reads back as %v, %v", got, err)
	}
}

func TestDecode(t *testing.T) {
	lines := strings.SplitAfter(firstVersion, "\n")
	for name, text := range map[string]string{
		"as written":      firstVersion,
		"CRLF and a mark": "\ufeff" + strings.ReplaceAll(firstVersion, "\n", "\r\n"),
		"a repeated line": strings.Replace(firstVersion, lines[3], lines[3]+lines[3], 1),
	} {
		if got, err := Decode([]byte(text)); err != nil || !maps.Equal(got, firstVersionHolds) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestDecodeNamesTheDamage(t *testing.T) {
	edit := func(old, new string) string { return strings.Replace(firstVersion, old, new, 1) }
	for _, test := range []struct{ text, want string }{
		{"", "damaged"},
		{"null", "not a listlint baseline"},
		{`{"findings": []}`, "not a listlint baseline"},
		{`{"version": 1}`, `no "findings"`},
		{`{"version": 2, "findings": {"other": "shape"}}`, "upgrade"},
		{firstVersion[:150], "damaged"},
		{firstVersion + "{}", "damaged at line 8"},
		{edit("    {", "<<<<<<< HEAD\n    {"), "damaged at line 4"},
		{edit(`"count":2`, `"count":0`), "entry 1"},
		{edit(`"rule"`, `"rlue"`), "rlue"},
		{"\xff\xfe{\x00", "UTF-16"},
	} {
		if _, err := Decode([]byte(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("Decode(%q) gives %v, want an error with %q", test.text, err, test.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(firstVersion))
	f.Add(Baseline{}.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := Decode(data)
		if err != nil {
			return
		}
		again, err := Decode(b.Encode())
		if err != nil || !maps.Equal(again, b) || !bytes.Equal(again.Encode(), b.Encode()) {
			t.Errorf("%v reads back as %v, %v", b, again, err)
		}
	})
}
