// Package lent keeps what the standard library only lends.
package lent

import (
	"bufio"
	"bytes"
	"database/sql"
	"encoding/csv"
	"encoding/xml"
	"io"
	"slices"
)

func Records(in io.Reader) (all [][]string) {
	r := csv.NewReader(in)
	r.ReuseRecord = true
	for {
		record, err := r.Read()
		if err != nil {
			return all
		}
		all = append(all, record) // want `shares a buffer that r\.Read\(\) overwrites before it is used`
	}
}

func FreshRecords(in io.Reader) (all [][]string) {
	r := csv.NewReader(in)
	for {
		record, err := r.Read()
		if err != nil {
			return all
		}
		all = append(all, record)
	}
}

func Blobs(rows *sql.Rows) (all [][]byte) {
	for rows.Next() {
		var blob sql.RawBytes
		if rows.Scan(&blob) == nil {
			all = append(all, blob) // want `shares a buffer that rows\.Next\(\) overwrites before it is used`
		}
	}
	return all
}

func CopiedBlobs(rows *sql.Rows) (all [][]byte) {
	for rows.Next() {
		var blob []byte
		if rows.Scan(&blob) == nil {
			all = append(all, blob)
		}
	}
	return all
}

func Fields(r *bufio.Reader) (all [][]byte) {
	for {
		field, err := r.ReadSlice(',')
		if err != nil {
			return all
		}
		all = append(all, field) // want `shares a buffer that r\.ReadSlice\(','\) overwrites before it is used`
	}
}

func Headers(r *bufio.Reader) (all [][]byte) {
	for {
		header, err := r.Peek(4)
		if err != nil {
			return all
		}
		all = append(all, header) // want `shares a buffer that r\.Peek\(4\) overwrites before it is used`
		r.Discard(64)
	}
}

func Frames(chunks <-chan []byte) (all [][]byte) {
	var b bytes.Buffer
	for chunk := range chunks {
		b.Write(chunk) // want `overwrites an element of all`
		all = append(all, b.Next(8))
	}
	return all
}

func ClonedFrames(chunks <-chan []byte) (all [][]byte) {
	var b bytes.Buffer
	for chunk := range chunks {
		b.Write(chunk)
		all = append(all, slices.Clone(b.Next(8)))
	}
	return all
}

func Halves(data []byte) (front, back []byte) {
	b := bytes.NewBuffer(data)
	return b.Next(4), b.Next(4)
}

func Tokens(d *xml.Decoder) (all []xml.Token) {
	for {
		token, err := d.Token()
		if err != nil {
			return all
		}
		all = append(all, token) // want `shares a buffer that d\.Token\(\) overwrites before it is used`
	}
}

func CopiedTokens(d *xml.Decoder) (all []xml.Token) {
	for {
		token, err := d.Token()
		if err != nil {
			return all
		}
		all = append(all, xml.CopyToken(token))
	}
}

func detach(token xml.Token) xml.Token {
	if text, ok := token.(xml.CharData); ok {
		return slices.Clone(text)
	}
	return token
}

func DetachedTokens(d *xml.Decoder) (all []xml.Token) {
	for {
		token, err := d.Token()
		if err != nil {
			return all
		}
		all = append(all, detach(token))
	}
}
