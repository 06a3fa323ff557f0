package cut_piece_append

import (
	"bytes"
	"errors"
)

// Sensor splits "name=reading" and gives the name its unit suffix.
func Sensor(line []byte) (name, reading string, err error) {
	key, val, ok := bytes.Cut(line, []byte("="))
	if !ok {
		return "", "", errors.New("no reading")
	}
	key = append(key, "_kg"...) // want `overwrites val`
	return string(key), string(val), nil
}
