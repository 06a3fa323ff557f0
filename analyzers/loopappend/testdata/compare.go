package main

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"unsafe"
)

// compare calls a function and its fixed twin on the same seeded arguments,
// and prints any difference in their results, their arguments or their panics.
func compare(name string, old, fixed any) {
	for seed := range uint64(200) {
		if before, after := outcome(old, seed), outcome(fixed, seed); before != after {
			fmt.Printf("%s, seed %d:\n\twas %s\n\tnow %s\n", name, seed, before, after)
			return
		}
	}
}

func outcome(function any, seed uint64) (text string) {
	defer func() {
		if recover() != nil {
			text = "a panic"
		}
	}()
	fn, r := reflect.ValueOf(function), rand.New(rand.NewPCG(seed, 0))
	args := make([]reflect.Value, fn.Type().NumIn())
	for i := range args {
		args[i] = reflect.New(fn.Type().In(i)).Elem()
		fill(args[i], r, 0)
	}
	// A step that is not positive would never end the loop.
	if n := len(args); n == 2 && args[0].Kind() == reflect.Slice && args[1].Kind() == reflect.Int && args[0].Len() > 0 {
		args[1].SetInt(max(args[1].Int(), 1))
	}
	for _, v := range append(fn.Call(args), args...) {
		text += describe(v, 0) + " "
	}
	return text
}

func fill(v reflect.Value, r *rand.Rand, depth int) {
	n := r.IntN(7) - 2 // below zero is nil
	if depth > 4 || v.Type().PkgPath() == "reflect" {
		return
	}
	switch v.Kind() {
	case reflect.Int, reflect.Int32, reflect.Int64:
		v.SetInt(int64(3 * n))
	case reflect.Uint8, reflect.Uint16:
		v.SetUint(uint64(n + 2))
	case reflect.Bool:
		v.SetBool(n > 0)
	case reflect.String:
		v.SetString([]string{"", "7", "1,2,3", "é世 x", "0"}[max(n, 0)])
	case reflect.Slice:
		if n >= 0 {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			fill(v.Index(i), r, depth+1)
		}
	case reflect.Map:
		if n >= 0 {
			v.Set(reflect.MakeMap(v.Type()))
		}
		if n > 0 { // one entry has only one order
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			fill(key, r, depth+1)
			fill(value, r, depth+1)
			v.SetMapIndex(key, value)
		}
	case reflect.Pointer:
		if n >= 0 {
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem(), r, depth+1)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Field(i)
			if v.Type().PkgPath() != "container/list" {
				fill(reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem(), r, depth+1)
			}
		}
	}
}

// describe spells out a value with no type's name and no address.
func describe(v reflect.Value, depth int) string {
	var parts []string
	switch v.Kind() {
	case reflect.Slice, reflect.Map, reflect.Pointer, reflect.Func, reflect.Interface, reflect.UnsafePointer:
		if v.IsNil() || depth > 6 {
			return "nil"
		}
	}
	switch v.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, elem := range v.Seq2() {
			parts = append(parts, describe(elem, depth+1))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, describe(v.Field(i), depth+1))
		}
	case reflect.Pointer, reflect.Interface:
		return describe(v.Elem(), depth+1)
	case reflect.Func:
		return "func"
	default:
		return fmt.Sprint(v)
	}
	return "[" + strings.Join(parts, " ") + "]"
}
