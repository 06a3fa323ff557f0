// This is another program, with a file and a function of the same names.
package main

func main() {
	var s []int
	for i := range 10 {
		s = append(s, i) // another program's growth
	}
	println(s)
}
