// Batch ends too soon for what it keeps to matter, unless that adds up.
package main

import (
	"fmt"
	"os"
)

var first string

func remember(path string) {
	data, _ := os.ReadFile(path)
	first = string(data)[:8]
}

func main() {
	remember(os.Args[1])

	var magics [][]byte
	for _, path := range os.Args[1:] {
		data, _ := os.ReadFile(path)
		magics = append(magics, data[:4]) // want `magics keeps data\[:4\]`
	}
	fmt.Println(first, magics)
}
