package screenshot

import "testing"

func FuzzJudge(f *testing.F) {
	img := painted(solid(9, 9, grey(40)), 2, 2, 3, 3, pink)
	f.Add(asPNG(f, img), []byte(`{"tolerance": "high", "regionSize": 3, "platform": ["a", 1.0]}`))
	f.Add(asJPEG(f, img), []byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, image, sidecar []byte) {
		shot := &Shot{Path: "a.png", Image: image, Sidecar: sidecar}
		if r := Judge("a.png", shot, shot, Options{}); r.Status != Passed && r.Status != Unreadable {
			t.Errorf("an image against itself is %s", r.Status)
		}
	})
}
