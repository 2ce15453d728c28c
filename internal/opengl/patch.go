package opengl

import "github.com/lifescape-sim/lifescape/life"

// A Patch tells where some of a Life world's cells are kept, in the texels that
// shaders/cells.glsl describes.
type Patch struct {
	Cells, Previous *Texture
	Rect            life.Rect // the cells to be shown
	Held            life.Rect // the cells of the texels, from the first on

	// Slot, unless 0, is a tile's place in an atlas; see shaders/atlas.glsl.
	Slot int
}

// A Drawable is an engine that can be drawn from its own textures.
type Drawable interface {
	// Patches returns those that touch a view. They last until the next change.
	Patches(view life.Rect) []Patch
}
