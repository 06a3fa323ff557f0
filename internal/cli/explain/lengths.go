package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/models"
)

// A stretch is the lengths at which a slice of one capacity has room for an append.
type stretch struct{ from, to, capacity int64 }

func (s stretch) String() string {
	if s.from == s.to {
		return finding.FormatCount(s.from)
	}
	return finding.FormatCount(s.from) + " to " + finding.FormatCount(s.to)
}

// roomy returns the first stretches with room for added more, of a slice that
// outgrows an array of the given capacity one element at a time.
func roomy(e models.Elem, capacity, added int64) (all []stretch) {
	const enough, longest = 3, 1 << 40
	for len(all) < enough && capacity < longest {
		next := models.GoSlice{}.Grown(e, capacity, capacity+1)
		if capacity+added < next {
			all = append(all, stretch{capacity + 1, next - added, next})
		}
		capacity = next
	}
	return all
}

// fixed returns a size if the code gives it exactly.
func fixed(s finding.Size) (n int64, ok bool) {
	if len(s.Poly) != 1 || s.Guessed || s.Unbounded || s.Bounded || s.Measured {
		return 0, false
	}
	return s.Poly[0], true
}

// whenItBites says at which lengths of its base one append overwrites another, and
// draws the array at one of them. Of any other finding it says nothing, and
// returns the finding's own picture.
func whenItBites(f *finding.Finding) (text string, picture finding.Picture) {
	room, cost := f.Room, f.Cost
	if room.Base == "" || cost.Work != finding.Overwrite || cost.Elem.Size <= 0 {
		return "", f.Picture
	}
	added, _ := fixed(cost.Count)
	added = max(added, 1)
	length, lengthFixed := fixed(cost.Len)
	need := fmt.Sprintf("It bites when %s has room for %s more. ", room.Base, finding.FormatCount(added))

	switch {
	case lengthFixed && length+added <= room.Cap:
		return need + fmt.Sprintf("With length %d and capacity %d, it always has.", length, room.Cap), twins(f, length, room.Cap, added)
	case !room.Grown && added <= room.Cap:
		return need + fmt.Sprintf("With capacity %d, that is at every length up to %d.", room.Cap, room.Cap-added),
			twins(f, min(3, room.Cap-added), room.Cap, added)
	case !room.Grown:
		return "", f.Picture
	}

	stretches := roomy(cost.Job(1).Elem, room.Cap, added)
	drawn := slices.IndexFunc(stretches, func(s stretch) bool { return !lengthFixed || s.from <= length && length <= s.to })
	if drawn < 0 { // it did not grow one element at a time
		return "", f.Picture
	}
	length = max(length, stretches[drawn].from)
	var later []string
	for _, s := range stretches[1:] {
		later = append(later, s.String())
	}
	history := "from nothing"
	if room.Cap > 0 {
		history = fmt.Sprintf("past its first capacity of %d", room.Cap)
	}
	text = need + fmt.Sprintf("If append grew it %s, an element of %s at a time, that is first at length %s, then %s and so on.",
		history, finding.FormatBytes(cost.Elem.Size), stretches[0], strings.Join(later, ", "))
	if lengthFixed {
		text += fmt.Sprintf(" Here its length is %d.", length)
	} else {
		text += " At the other lengths append copies, and a test passes."
	}
	// The first append to a slice that starts on the stack takes all of the buffer there.
	onStack := models.GoSlice{Stack: models.LocalBuffer, Go: cost.Go}.Capacities(cost.Job(1).Elem, models.Work{Op: models.Append, Times: 1})
	if room.Cap == 0 && !lengthFixed && onStack[0] > added && stretches[0].from > 1 {
		text += " A slice that the compiler starts on the stack has room from length 1."
	}
	return text, twins(f, length, stretches[drawn].capacity, added)
}

// twins draws two appends to one base.
func twins(f *finding.Finding, length, capacity, added int64) finding.Picture {
	first, second := "first result", "second result"
	if views := f.Picture.Views; len(views) == 3 {
		first, second = views[1].Name, views[2].Name
	}
	n, cells, end := int(length), int(capacity), int(length+added)
	return finding.Picture{Cells: cells, From: n, To: end, Views: []finding.PictureView{
		view(f.Room.Base, 0, n, cells), view(first, 0, end, cells), view(second, 0, end, cells),
	}}
}
