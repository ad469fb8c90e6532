package screenshot

// neighbours are a row with the rows above and below it.
type neighbours [3][]pixel

// span returns the lowest and highest value of a channel in the three by three
// pixels around column x.
func (n *neighbours) span(x, c int) (low, high int32) {
	left, right := max(x-1, 0), min(x+1, len(n[1])-1)
	low = 0xffff
	for i := range n {
		row := n[i]
		u, v, w := row[left].channel(c), row[x].channel(c), row[right].channel(c)
		if c == brightness {
			u, v, w = row[left].luma(), row[x].luma(), row[right].luma()
		}
		low, high = min(low, u, v, w), max(high, u, v, w)
	}
	return low, high
}

// isAntiAliasing reports whether the pixel at x looks like one edge, smoothed
// in two ways. In every channel that is off, each image's value must be one
// that the other image's neighbours could blend to, which a thin line that came
// or went is not. And in one image at least the pixel must be such a blend,
// which a hard edge that moved is not.
func (r *pixelRule) isAntiAliasing(a, b *neighbours, x int) bool {
	blended := false
	for _, c := range r.compared {
		p, q, slack := a[1][x].value(c), b[1][x].value(c), r.tolerance[c]
		if gap(p, q) <= slack {
			continue
		}
		lowA, highA := a.span(x, c)
		if q < lowA-slack || q > highA+slack {
			return false
		}
		lowB, highB := b.span(x, c)
		if p < lowB-slack || p > highB+slack {
			return false
		}
		blended = blended || lowA < p && p < highA || lowB < q && q < highB
	}
	return blended
}
