package demand

import (
	"bytes"
	"go/token"
)

// A lexer tells the names and brackets of Go source from its comments and
// literals, many times as fast as go/scanner. It takes any bytes, and leaves
// what is wrong with them to the parser.
type lexer struct {
	src        []byte
	start, pos int  // of the last token, and after it
	last       byte // that token
}

// A token is one of these, or a byte of punctuation. A line's end that ends a statement is a ';'.
const (
	end     = 0
	name    = 'a'
	literal = '0'
)

var inName = func() (is [256]bool) {
	for c := range is {
		is[c] = c >= 0x80 || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'
	}
	return is
}()

func (l *lexer) text() []byte { return l.src[l.start:l.pos] }

func (l *lexer) is(word string) bool { return l.last == name && string(l.text()) == word }

func (l *lexer) next() byte {
	for src := l.src; l.pos < len(src); {
		at := l.pos
		c := src[at]
		l.pos++
		switch {
		case c == ' ' || c == '\t' || c == '\r':
			continue
		case inName[c]:
			for l.pos < len(src) && inName[src[l.pos]] {
				l.pos++
			}
			if c > '9' {
				c = name
			} else {
				c = literal
			}
		case c == '.' && l.last == literal && inName[src[at-1]]: // as in 1.
			c = literal
		case c == '"' || c == '\'' || c == '`':
			l.pos, c = skipText(src, at), literal
		case c == '\n' || c == '/':
			if l.pos = skipText(src, at); c == '/' && l.pos == at+1 {
				break
			}
			if bytes.IndexByte(src[at:l.pos], '\n') < 0 || !l.mayEnd(at) {
				continue
			}
			c = ';'
		}
		l.start, l.last = at, c
		return c
	}
	l.start, l.last = l.pos, end
	return end
}

// mayEnd reports whether a statement can end with the last token, which lies before at.
func (l *lexer) mayEnd(at int) bool {
	if l.last != name {
		return l.last == literal || l.last == ')' || l.last == ']' || l.last == '}'
	}
	stop := l.start
	for stop < at && inName[l.src[stop]] {
		stop++
	}
	return !token.IsKeyword(string(l.src[l.start:stop]))
}

func (l *lexer) peek() byte {
	ahead := *l
	return ahead.next()
}

// skipText returns the end of the string, rune or comment at i, or else i+1.
func skipText(src []byte, i int) int {
	after := func(from int, closer string) int {
		if n := bytes.Index(src[from:], []byte(closer)); n >= 0 {
			return from + n + len(closer)
		}
		return len(src)
	}
	switch c := src[i]; {
	case c == '`':
		return after(i+1, "`")
	case c == '"' || c == '\'':
		for i++; i < len(src) && src[i] != c && src[i] != '\n'; i++ {
			if src[i] == '\\' {
				i++
			}
		}
	case c == '/' && i+1 < len(src) && src[i+1] == '/':
		return after(i+2, "\n")
	case c == '/' && i+1 < len(src) && src[i+1] == '*':
		return after(i+2, "*/")
	}
	return min(i+1, len(src))
}

// nesting says what a byte does to the depth of brackets, and is 2 for one that may start text.
var nesting = [256]int8{'(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1, '"': 2, '\'': 2, '`': 2, '/': 2}

// skipBrackets moves to the bracket that closes the last token, if that opens one.
func (l *lexer) skipBrackets() {
	if nesting[l.last] != 1 {
		return
	}
	src, i := l.src, l.pos
	for depth := 1; depth > 0 && i < len(src); i++ {
		switch step := nesting[src[i]]; step {
		case 0:
		case 2:
			i = skipText(src, i) - 1
		default:
			depth += int(step)
		}
	}
	l.start, l.pos, l.last = i-1, i, ')'
}

// inStatement reports whether the last token is neither a statement's end nor that of its list.
func (l *lexer) inStatement() bool { return l.last != end && l.last != ';' && nesting[l.last] != -1 }

// step moves past the last token, and past all that it encloses.
func (l *lexer) step() {
	l.skipBrackets()
	l.next()
}

// statements yields at the first token of each statement in the brackets that the
// last token opens, or in a file. The loop's body may read on within the statement.
func (l *lexer) statements(yield func() bool) {
	for l.last = ';'; l.last == ';'; {
		if l.next(); l.inStatement() && !yield() {
			return
		}
		l.finish()
	}
}

// finish moves to the end of the statement.
func (l *lexer) finish() {
	for l.inStatement() {
		l.step()
	}
}
