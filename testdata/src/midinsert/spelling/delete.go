package spelling

import "slices"

func DeleteAppend(s []int, drop func(int) bool) []int {
	for i := 0; i < len(s); i++ {
		if drop(s[i]) {
			s = append(s[:i], s[i+1:]...) // want `append shifts the tail of s to delete`
			i--
		}
	}
	return s
}

func DeleteCopy(s []*Event, drop func(*Event) bool) []*Event {
	for i := 0; i < len(s); {
		if !drop(s[i]) {
			i++
			continue
		}
		copy(s[i:], s[i+1:]) // want `to delete,`
		s[len(s)-1] = nil
		s = s[:len(s)-1]
	}
	return s
}

func DeleteCopyCount(s, at []int) []int {
	for _, i := range slices.Backward(at) {
		s = s[:i+copy(s[i:], s[i+1:])] // want `to delete,`
	}
	return s
}

func DeleteIndexed(s, gone []string) []string {
	for _, name := range gone {
		if i := slices.Index(s, name); i >= 0 {
			s = slices.Delete(s, i, i+1) // want `to delete,`
		}
	}
	return s
}

func DeleteSearched(s, gone []string) []string {
	for _, name := range gone {
		for i := range s {
			if s[i] == name {
				s = append(s[:i], s[i+1:]...) // want `to delete,`
				break
			}
		}
	}
	return s
}

func DeleteEach(s []Event, gone []string) []Event {
	for _, name := range gone {
		s = slices.DeleteFunc(s, func(e Event) bool { return e.User == name }) // want `to delete,`
	}
	return s
}

func DeleteByRefill(s, gone []string) []string {
	for _, name := range gone {
		var kept []string
		for _, v := range s {
			if v != name {
				kept = append(kept, v) // want `copies all of s to delete,`
			}
		}
		s = kept
	}
	return s
}

func DeleteByHand(s []int, pick func(int) int) (order []int) {
	for len(s) > 0 {
		i := pick(len(s))
		order = append(order, s[i])
		for j := i; j < len(s)-1; j++ {
			s[j] = s[j+1] // want `this loop shifts the tail of s to delete`
		}
		s = s[:len(s)-1]
	}
	return order
}

func DeleteClipped(s, at []int) []int {
	for _, i := range at {
		s = append(s[:i:i], s[i+1:]...) // want `to delete,`
	}
	return s
}

func PopDelete(queue []int, do func(int)) {
	for len(queue) > 0 {
		do(queue[0])
		queue = slices.Delete(queue, 0, 1) // want `shifts all of queue to drop its front.*reslice past the front`
	}
}

func PopClone(queue []int, do func(int)) {
	for len(queue) > 0 {
		do(queue[0])
		queue = append([]int(nil), queue[1:]...) // want `drop its front`
	}
}

func Slide(window, samples []float64) {
	for _, v := range samples {
		copy(window, window[1:])
		window[len(window)-1] = v
	}
}

func SlideByHand(samples []float64, use func(float64)) {
	var window [4096]float64
	for _, v := range samples {
		for i := 1; i < len(window); i++ {
			window[i-1] = window[i]
		}
		window[len(window)-1] = v
		use(window[0])
	}
}

func MoveToFront(recent, used []string) {
	for _, name := range used {
		if i := slices.Index(recent, name); i > 0 {
			copy(recent[1:i+1], recent[:i])
			recent[0] = name
		}
	}
}

// Neither remainder is a long period.
func EveryOther(s []int) []int {
	for i := len(s) - 1; i >= 0; i-- {
		if i%2 == 0 {
			s = append(s[:i], s[i+1:]...) // want `to delete`
		}
	}
	return s
}

func Multiples(s []int, of int) []int {
	for i := len(s) - 1; i >= 0; i-- {
		if s[i]%of == 0 {
			s = append(s[:i], s[i+1:]...) // want `to delete`
		}
	}
	return s
}
