package htmlpage

import _ "embed" // for the viewer's files

// ViewerStyle and ViewerScript must be part of any page that compares screenshots.
var (
	//go:embed viewer.css
	ViewerStyle string
	//go:embed viewer.js
	ViewerScript string
)
