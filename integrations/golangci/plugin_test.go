package golangci

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestSettings(t *testing.T) {
	for settings, want := range map[string]string{
		`null`: "[appendalias makeappend retention midinsert loopappend]",
		`{"retention": true, "report": "all", "assume-len": 1000000}`: "[retention]",
		`{"retention": false, "loopappend": false}`:                   "[appendalias makeappend midinsert]",
		`{"retension": false}`:                                        `unknown setting "retension"`,
		`{"disable": ["retention/kept"]}`:                             "retention/kept-view",
		`{"exclude": "legacy"}`:                                       "setting exclude is",
		`{"min-severity": "fatal"}`:                                   "want info, warning or error",
		`{"baseline": "none.json"}`:                                   "none.json does not exist",
		`{"tags": ["a"]}`:                                             "run.build-tags",
		`{"report": "some"}`:                                          "want default or all",
		`{"assume-len": 0}`:                                           "want a whole number",
		`{"midinsert": [1]}`:                                          "want true or false",
	} {
		p, err := New(json.RawMessage(settings))
		got := fmt.Sprint(err)
		if err == nil {
			checks, _ := p.BuildAnalyzers()
			got = fmt.Sprint(checks[:len(checks)-1]) // the last is the stamp
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", settings, got, want)
		}
	}
}
