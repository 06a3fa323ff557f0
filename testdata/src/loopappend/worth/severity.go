package worth

type page [1 << 12]byte

func Constant() (pages []page) {
	for i := 1; i <= 1000; i++ {
		pages = append(pages, page{}) /* warning */ // want `grows to 1000 one`
	}
	return
}

func Bounded(n int) (pages []page) {
	for range min(n, 1000) {
		pages = append(pages, page{}) // want `at most 1000`
	}
	return
}

var reserve []page

func init() {
	var pages []page
	for range 1000 {
		pages = append(pages, page{}) // weak: initialisation
	}
	reserve = pages
}
