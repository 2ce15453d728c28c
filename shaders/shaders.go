// Package shaders holds all of Lifescape's GLSL.
//
// The files are text/template sources, because kernels are unrolled and
// specialised for a rule before the driver sees them. They include one another
// by name, and leave the #version line to whoever compiles them. Their names
// and contents may change in any release.
package shaders

import (
	"embed"
	"io/fs"
)

//go:embed *.glsl
var files embed.FS

// Files returns the shader sources.
func Files() fs.FS { return files }
