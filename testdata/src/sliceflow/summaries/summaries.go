// Package summaries pins down what callers learn of a function.
package summaries

import "os"

type Stack struct{ items []int }

func Same(s []int) []int { return s } // want `^\Qresult0=[param0]; pure\E$`

func Tail(s []int, n int) []int { return s[n:] } // want `^\Qresult0=[param0[param1:]]; pure\E$`

func Clip(s []int) []int { return s[:len(s):len(s)] } // want `^\Qresult0=[param0,clipped]; pure\E$`

func Add(s []int, x int) []int { return append(s, x) } // want `^\Qresult0=[param0+1]; pure\E$`

func AddToTail(s []int) []int { return Add(Tail(s, 2), 0) } // want `^\Qresult0=[param0[2:]+1]; pure\E$`

func Copy(s []int) []int { return append([]int(nil), s...) } // want `^\Qresult0=[fresh(len(param0))]; pure\E$`

func Either(a, b []int) []int { // want `^\Qresult0=[param0 param1]; pure\E$`
	if len(a) > 0 {
		return a
	}
	return b
}

func Size(s []int) int { return 2*len(s) + 1 } // want `^\Qresult0=[number(2*len(param0)+1)]; pure\E$`

func Fill(dst, src []int) { copy(dst, src) } // want `^\Qfills param0\E$`

func Slide(s []int) { copy(s, s[1:]) } // want `^\Qedits param0\E$`

func Send(c chan []int, s []int) { c <- s } // want `^\Qkeeper1=[param1]\E$`

func Wrap(s []int) *Stack { return &Stack{items: s} } // want `^\Qresult0=[fresh]; result0.*.items=[param0]; pure\E$`

func (s *Stack) Push(x int) { s.items = append(s.items, x) } // want `^\Qparam0.*.items=[param0.*.items+1]\E$`

func (s *Stack) Reset() { s.items = s.items[:0] } // want `^\Qparam0.*.items=[param0.*.items[:0]]\E$`

// A recursion is summarised twice, and keeps the unknown result of the first time.
func Skip(s []int) []int { // want `^\Qresult0=[? param0[1:] param0]\E$`
	if len(s) > 0 && s[0] == 0 {
		return Skip(s[1:])
	}
	return s
}

func Quit() { os.Exit(1) } // want `^\Qnever returns\E$`
