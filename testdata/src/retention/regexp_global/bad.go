package regexp_global

import (
	"errors"
	"os"
	"regexp"
	"strings"
)

var vendorTag string

var boardPattern = regexp.MustCompile(`[a-z]+_board`)

func firstBoard(listing string) (string, error) {
	hits := boardPattern.FindAllString(listing, 1)
	if len(hits) == 0 {
		return "", errors.New("no board listed")
	}
	return hits[0], nil
}

func boardFromFile(path string) (string, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return firstBoard(string(raw))
}

// DetectVendor works the vendor out once and keeps it for the process's life.
func DetectVendor(path string) error {
	board, err := boardFromFile(path)
	if err != nil {
		return err
	}
	vendorTag = strings.TrimSuffix(board, "_board") // want `keeps .*, and with it`
	return nil
}
