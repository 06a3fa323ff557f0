package explain

import (
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/models"
)

const pinned = "pinned: out of use, but kept alive"

// A lesson is what there is to say about one kind of work.
type lesson struct {
	why, cure string
	// mark fills the cells of a finding's own picture that marked describes.
	mark, marked string
	// frames stand in for a finding that has no picture of its own.
	frames []frame
	others []alternative
}

// An alternative is a model, and what it means to the reader.
type alternative struct {
	model models.Model
	about string
}

var (
	static   = alternative{models.StaticArray{}, "one array, large enough from the start"}
	doubling = alternative{models.Geometric{}, "doubles when full, so that copies are rare"}
	cons     = alternative{models.ConsList{}, "a chain of cells: cheap at the front, dear elsewhere"}
	twoEnded = alternative{models.TwoEnded{}, "has room to grow at both ends"}
	tree     = alternative{models.Tree{}, "an edit touches one path from the root"}
	boxed    = alternative{models.Boxed{}, "an array of pointers, so that a shift moves one word per element"}
)

func view(name string, start, length, capacity int) finding.PictureView {
	return finding.PictureView{Name: name, Start: start, Len: length, Cap: capacity}
}

// spelled is a frame with one character in each cell.
func spelled(title, cells string, from, to int, marked string, views ...finding.PictureView) frame {
	return frame{
		Picture: finding.Picture{Cells: len(cells), Views: views, From: from, To: to},
		title:   title, marked: marked, content: func(i int) string { return cells[i : i+1] },
	}
}

// whole is a frame with one view, of every cell that is not blank.
func whole(title, elems, spare string, from, to int, marked string) frame {
	return spelled(title, elems+spare, from, to, marked, view("the slice", 0, len(elems), len(elems+spare)))
}

// largeElement is the size above which pointers to the elements are worth a mention.
const largeElement = 32

const repeated = " Repeated, the work is the length times the number of edits."

func lessonOf(c finding.Cost) (lesson, bool) {
	switch c.Work {
	case finding.Overwrite:
		return lesson{
			why: "A slice is a view of an array, and two can lie on one. An append that finds spare capacity writes " +
				"there, as an edit in place does, without asking whether another slice shows those cells.",
			cure: "Each slice that changes needs an array of its own. slices.Clone makes one at once. slices.Clip, or " +
				"s[:n:n], hides the spare capacity, so that the next append has to make one.",
			mark: "X", marked: "overwritten",
			frames: []frame{
				spelled("before", "ABCD", 0, 0, "", view("one slice", 0, 4, 4), view("another", 0, 4, 4)),
				spelled("after", "ABCX", 3, 4, "overwritten", view("one, written to", 0, 4, 4), view("another", 0, 4, 4)),
			},
		}, true
	case finding.StrayZeros:
		return lesson{
			why: "make([]T, n) sets the length as well as the capacity: the slice already shows n elements, all zero. " +
				"append does not fill those. It adds after them, so the result starts with n zeros.",
			cure: "make([]T, 0, n) reserves the same room, and starts empty. Or keep the length, and assign to s[i].",
			mark: "0", marked: "never filled",
			frames: []frame{whole("after make", "000", "", 0, 0, ""), whole("after appends", "000ABC", "", 0, 3, "never filled")},
		}, true
	case finding.Grow:
		return lesson{
			why: "When a slice is full, append allocates a larger array and copies every element to it. A loop does " +
				"that again and again, though here the final length is known before it starts.",
			cure: "make([]T, 0, n), or slices.Grow, reserves the room once, and the appends then only fill it.",
			mark: ">", marked: "copied",
			frames: []frame{whole("a full array", "ABCD", "", 0, 0, ""), whole("the next one", "ABCDX", "   ", 0, 4, "copied")},
			others: []alternative{static},
		}, true
	case finding.Pin:
		return lesson{
			why: "Slicing copies nothing, and the same goes for a substring. The garbage collector frees an array " +
				"whole or not at all, so a view of a few cells keeps every cell alive for as long as the view is kept.",
			cure: "A copy, made with slices.Clone, bytes.Clone or strings.Clone, has a small array of its own. " +
				"Limiting the capacity with s[a:b:b] frees nothing.",
			mark: "~", marked: pinned,
			frames: []frame{spelled("the array", "ABCDEFGHI", 2, 9, pinned,
				view("the source", 0, 9, 9), view("the view", 0, 2, 9))},
			others: []alternative{
				{models.SubBinary{Threshold: 64}, "copies a piece of up to 64 B, and shares a longer one. Go always shares"},
				{models.StaticArray{}, "every piece is a copy"},
			},
		}, true
	case finding.StaleSlots:
		return lesson{
			why: "Shortening a slice changes the view, not the array. The cells that it no longer shows keep their " +
				"pointers, and so keep what they point to in memory, until they are overwritten.",
			cure: "Set a slot to its zero value, or clear the slots, before dropping them. slices.Delete and " +
				"slices.DeleteFunc do so themselves.",
			mark: "~", marked: "dropped, but still pointing",
			frames: []frame{
				whole("before", "ABCDEF", "", 0, 0, ""),
				spelled("after", "ABCDEF", 4, 6, "dropped, but still pointing", view("the slice", 0, 4, 6)),
			},
		}, true
	case finding.Slack:
		return lesson{
			why: "A buffer grows to fit its largest input, and emptying it only sets the length to zero. While it is " +
				"pooled or kept for reuse, one large input makes it hold that much memory for good.",
			cure: "Keep a buffer only while its capacity is under a limit, and let a larger one be collected.",
			mark: "~", marked: pinned,
			frames: []frame{
				whole("a large input", "ABCDEFGH", " ", 0, 0, ""),
				spelled("ever after", "XYCDEFGH ", 2, 9, pinned, view("the slice", 0, 2, 9)),
			},
			others: []alternative{{models.StaticArray{}, "a fresh array of the right size for each use"}},
		}, true
	}
	return editLesson(c)
}

func editLesson(c finding.Cost) (lesson, bool) {
	l := lesson{mark: ">", marked: "shifted"}
	before := whole("before", "ABCDEF", "  ", 0, 0, "")
	var after frame
	switch c.Work {
	case finding.Prepend:
		l.why = "An array has no room before its first cell. To put an element there, all the rest must move." + repeated
		l.cure = "Appending moves nothing. If the order matters only at the end, append and call slices.Reverse once. " +
			"If the list is read in between, use a deque, such as a ring buffer."
		after = whole("after", "XABCDEF", " ", 1, 7, "shifted")
		l.others = []alternative{cons, twoEnded, tree}
	case finding.Insert:
		l.why = "An array has no gaps. To put an element in the middle, all those after it must move: half of them, on average." + repeated
		l.cure = "If the order matters only at the end, append and sort once. If the list is read in between, use a " +
			"tree, or container/heap when only the least element is wanted."
		after = whole("after", "ABCXDEF", " ", 4, 7, "shifted")
		l.others = []alternative{tree}
	case finding.Delete:
		l.why = "An array has no gaps. To take an element out of the middle, all those after it must move: half of them, on average." + repeated
		l.cure = "slices.DeleteFunc removes any number of elements in one pass. If the order does not matter, move " +
			"the last element into the gap, or use a map."
		l.mark, after = "<", whole("after", "ABDEF", "   ", 2, 5, "shifted")
		l.others = []alternative{tree}
	case finding.DeleteFront:
		l.why = "This removes the first element by moving all the rest down by one cell." + repeated
		l.cure = "s = s[1:] moves the view instead, and copies nothing; zero s[0] first if it holds pointers. " +
			"A ring buffer also reuses the room."
		l.mark, after = "<", whole("after", "BCDEF", "   ", 0, 5, "shifted")
		l.others = []alternative{{models.SharedView{}, "moves its start, and no element"}, twoEnded, cons, tree}
	case finding.Rebuild:
		l.why = "Each edit builds a new array, and copies to it every element that did not change." + repeated
		l.cure = "Copy once, make all the edits in that copy, and publish it when they are done."
		l.others = []alternative{doubling, tree}
	case finding.Regrow:
		l.why = "An array cannot grow, so more room means a new array and a copy of everything. append makes that rare " +
			"by adding room in proportion to the length. This code adds a fixed amount, and is soon full again." + repeated
		l.cure = "Let append, or slices.Grow, choose the new capacity."
		l.others = []alternative{doubling, static}
	case finding.Resort:
		l.why = "The slice is sorted again after each append. A sort looks at every element, however few are out of " +
			"place, and moves at least those that follow the new one." + repeated
		l.cure = "If the order matters only at the end, sort there. If only the least element is wanted in between, use container/heap."
		before, after = whole("appended", "ABDEFGC", " ", 0, 0, ""), whole("sorted", "ABCDEFG", " ", 2, 7, "shifted")
		l.others = []alternative{tree}
	default:
		return lesson{}, false
	}
	switch {
	case c.Work == finding.Rebuild || c.Work == finding.Regrow:
		l.marked = "copied"
		before, after = whole("the old array", "ABCDEF", "", 0, 0, ""), whole("the new array", "ABCDEFX", "", 0, 6, l.marked)
	case c.Copies:
		l.marked = "copied"
		before.title, after.title, after.marked = "the old array", "the new array", "the old elements, all copied"
		if c.Work != finding.Prepend {
			after.From = 0
		}
	}
	if (c.Work == finding.Insert || c.Work == finding.Delete) && c.Elem.Size > largeElement {
		l.others = append(l.others, boxed)
	}
	l.frames = []frame{before, after}
	return l, true
}
