package driver

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/driver/wire"
)

// ownFacts holds the facts on a unit's own objects, at most one of each type.
type ownFacts map[types.Object][]analysis.Fact

func indexOfType(facts []analysis.Fact, like analysis.Fact) int {
	return slices.IndexFunc(facts, func(f analysis.Fact) bool { return reflect.TypeOf(f) == reflect.TypeOf(like) })
}

// encode returns an object's note: for each of the suite's fact types in turn,
// whether there is such a fact, and its bytes.
func (own ownFacts) encode(s *suite, obj types.Object) []byte {
	facts := own[obj]
	if facts == nil {
		return nil
	}
	var note wire.Writer
	for _, like := range s.factTypes {
		if i := indexOfType(facts, like); note.Bool(i >= 0) {
			var fact wire.Writer
			fact.Value(reflect.ValueOf(facts[i]).Elem())
			note.Bytes(fact.Data)
		}
	}
	return note.Data
}

// note returns the encoded facts on any object.
func (u *unit) note(obj types.Object) []byte {
	if obj.Pkg() == u.pkg {
		return u.facts.encode(u.run.suite, obj)
	}
	return u.imports.note(obj)
}

func (u *unit) exportFact(obj types.Object, fact analysis.Fact) {
	if obj.Pkg() != u.pkg {
		panic(fmt.Sprintf("a fact on %v, which belongs to another package", obj))
	}
	if i := indexOfType(u.facts[obj], fact); i >= 0 {
		u.facts[obj][i] = fact
	} else {
		u.facts[obj] = append(u.facts[obj], fact)
	}
}

func (u *unit) importFact(obj types.Object, fact analysis.Fact) bool {
	if fn, ok := obj.(*types.Func); ok && fn.Pkg() != nil && (fn.Pkg() != u.pkg || !isAbstract(fn)) {
		u.need(u.run.node(fn.Pkg().Path()), fn)
	}
	into := reflect.ValueOf(fact).Elem()
	if obj.Pkg() == u.pkg {
		i := indexOfType(u.facts[obj], fact)
		if i >= 0 {
			into.Set(reflect.ValueOf(u.facts[obj][i]).Elem())
		}
		return i >= 0
	}
	note := wire.Reader{Data: u.imports.note(obj)}
	for _, like := range u.run.suite.factTypes {
		if !note.Bool() {
			continue
		}
		if data := note.Bytes(); reflect.TypeOf(like) == reflect.TypeOf(fact) {
			into.SetZero()
			(&wire.Reader{Data: data}).Value(into)
			return true
		}
	}
	return false
}
