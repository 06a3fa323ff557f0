package csv_column

import (
	"encoding/csv"
	"io"
)

// Catalogue only needs to know which part numbers exist.
type Catalogue struct{ known map[string]bool }

func (c *Catalogue) Load(r io.Reader) error {
	rows := csv.NewReader(r)
	for {
		row, err := rows.Read()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		c.known[row[0]] = true // want `keeps .*, and with it`
	}
}
