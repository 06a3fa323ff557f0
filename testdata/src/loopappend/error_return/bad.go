package error_return

import (
	"fmt"
	"strconv"
)

func Bad(cells []string) ([]int, error) {
	var nums []int
	for i, c := range cells {
		v, err := strconv.Atoi(c)
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", i, err)
		}
		nums = append(nums, v) // want `^nums grows to len\(cells\) one`
	}
	return nums, nil
}
