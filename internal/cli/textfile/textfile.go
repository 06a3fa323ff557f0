// Package textfile takes a file as an editor saved it.
package textfile

import (
	"bytes"
	"errors"
)

// UTF8 returns a file's text without its byte-order mark.
func UTF8(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return nil, errors.New("it is saved as UTF-16; save it as UTF-8")
	}
	return bytes.TrimPrefix(data, []byte("\ufeff")), nil
}
