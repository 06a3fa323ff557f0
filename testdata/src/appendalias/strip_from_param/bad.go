package strip_from_param

import "strings"

func withoutNuts(recipe []string) []string {
	for i, item := range recipe {
		if item == "nuts" {
			return append(recipe[:i], recipe[i+1:]...)
		}
	}
	return recipe
}

// Cards prints the allergy-safe card and the normal one.
func Cards(recipe []string) (safe, normal string) {
	plain := withoutNuts(recipe) // want `rearranges recipe in place`
	return strings.Join(plain, ","), strings.Join(recipe, ",")
}
