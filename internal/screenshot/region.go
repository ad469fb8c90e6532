package screenshot

import "image"

// Region is a rectangle of pixels, from the top left corner.
type Region struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// A region is a tenth of the image each way. The lower limit keeps one pixel
// from failing a small image; the upper keeps a defect from hiding in a large one.
const (
	regionsPerSide = 10
	minRegionSide  = 16
	maxRegionSide  = 64
)

func regionSide(imageSide, chosen int) int {
	if chosen == 0 {
		chosen = min(max(imageSide/regionsPerSide, minRegionSide), maxRegionSide)
	}
	return min(chosen, imageSide)
}

// worstRegion tries the window at every position, because a fixed grid would
// let a defect pass by lying across the corner of four cells.
func worstRegion(marks []uint8, differingByRow []int, width, size int) (Region, float64) {
	height := len(differingByRow)
	best := Region{Width: regionSide(width, size), Height: regionSide(height, size)}
	area := best.Width * best.Height

	// columns counts the differing pixels of each column in the window's rows.
	columns := make([]int32, width)
	var most, inRows int
	slide := func(y int, sign int32) {
		if differingByRow[y] == 0 {
			return
		}
		inRows += int(sign) * differingByRow[y]
		for x, mark := range marks[y*width:][:width] {
			columns[x] += sign * int32(mark/markDiffering)
		}
	}
	for y := 0; y < height && most < area; y++ {
		slide(y, +1)
		top := y + 1 - best.Height
		if top < 0 {
			continue
		}
		if inRows > most {
			if x, n := densestRun(columns, best.Width); n > most {
				most, best.X, best.Y = n, x, top
			}
		}
		slide(top, -1)
	}
	return centred(best, marks, width, height), float64(most) / float64(area)
}

func densestRun(columns []int32, length int) (start, most int) {
	var sum int
	for _, n := range columns[:length] {
		sum += int(n)
	}
	most = sum
	for x, n := range columns[length:] {
		if sum += int(n - columns[x]); sum > most {
			start, most = x+1, sum
		}
	}
	return start, most
}

// centred moves a region so that the differing pixels it holds are in its
// middle, and not in the corner where the search first met them all.
func centred(r Region, marks []uint8, width, height int) Region {
	var box image.Rectangle
	for y := r.Y; y < r.Y+r.Height; y++ {
		for x := r.X; x < r.X+r.Width; x++ {
			if marks[y*width+x] == markDiffering {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	r.X = min(max(box.Min.X-(r.Width-box.Dx())/2, 0), width-r.Width)
	r.Y = min(max(box.Min.Y-(r.Height-box.Dy())/2, 0), height-r.Height)
	return r
}
