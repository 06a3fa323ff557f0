// Package main is measured by a test, which brings a main function of its own.
package main

func main() {}
