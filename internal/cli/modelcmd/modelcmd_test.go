package modelcmd

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/listlint/listlint/models"
)

func run(args string) (string, error) {
	var out strings.Builder
	err := Run(strings.Fields(args), &out, io.Discard)
	return out.String(), err
}

func TestFigures(t *testing.T) {
	for args, want := range map[string][3]int64{ // the Go slice's allocations, their bytes, and the bytes copied
		"":                                    {12, 25208, 14968},
		"-stack=returned":                     {9, 25152, 14944},
		"-op=delete-front -len=100 -elem=1":   {0, 0, 4950},
		"-op=delete -len=101 -times=1":        {0, 0, 400},
		"-op=prepend -len=0 -times=2 -word=4": {2, 24, 8},
	} {
		out, err := run(args + " -format=json")
		var c comparison
		if err == nil {
			err = json.Unmarshal([]byte(out), &c)
		}
		if err != nil || len(c.Models) != len(models.All()) {
			t.Fatalf("%s: %v\n%s", args, err, out)
		}
		if r := c.Models[0]; [3]int64{r.Allocs, r.AllocBytes, r.CopiedBytes} != want {
			t.Errorf("%s: got %+v, want %v", args, r, want)
		}
	}
}

func TestTable(t *testing.T) {
	for _, op := range models.Ops() {
		out, err := run("-len=1000000000000 -elem=200 -op=" + op.String())
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range models.All() {
			if !strings.Contains(out, "\n"+m.Name()+" ") {
				t.Errorf("no row for %s:\n%s", m.Name(), out)
			}
		}
		for line := range strings.Lines(out) {
			if len(line) > 101 {
				t.Errorf("wider than 100 columns: %s", line)
			}
		}
	}
}

func TestHelp(t *testing.T) {
	if out, err := run("-h"); err != nil || !strings.Contains(out, "append (default), prepend") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestBadValues(t *testing.T) {
	for args, want := range map[string]string{
		"-len=-1":                    "-len=-1 is out of range",
		"-len=9000000000000000000":   "is out of range",
		"-len=many":                  `invalid value "many"`,
		"-times=0":                   "-times=0 is out of range",
		"-batch=0":                   "-batch=0 is out of range",
		"-elem=0":                    "-elem=0 is out of range",
		"-pointee=-8":                "-pointee=-8 is out of range",
		"-op=delete -len=0 -times=1": "-len=0 is out of range",
		"-op=slice -batch=2000":      "more than the list's length",
		"-elem=3 -pointers":          "cannot hold a pointer",
		"-word=4 -len=1000000000":    "does not fit the 4 GiB",
		"-word=5":                    "want one of 8, 4",
		"-op=shuffle":                "want one of append, prepend",
		"-format=xml":                "want one of text, json",
		"prepend":                    "takes only flags",
	} {
		if out, err := run(args); err == nil || !strings.Contains(err.Error(), want) || out != "" {
			t.Errorf("%s: got %v and %q, want %q", args, err, out, want)
		}
	}
}
