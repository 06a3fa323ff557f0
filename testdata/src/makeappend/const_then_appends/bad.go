package const_then_appends

type Box struct{ Wide, Tall, Deep int }

func Sides(b Box) []int {
	sides := make([]int, 3) // want `with zeros`
	sides = append(sides, b.Wide)
	sides = append(sides, b.Tall)
	sides = append(sides, b.Deep)
	return sides
}
