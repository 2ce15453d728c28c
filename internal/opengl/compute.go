package opengl

import "github.com/go-gl/gl/v4.1-core/gl"

// NewCompute links a compute shader, which needs OpenGL 4.3.
func NewCompute(source string) (*Program, error) {
	return link(map[uint32]string{gl.COMPUTE_SHADER: "#version 430 core\n" + source})
}

// Dispatch runs a compute program that writes the textures, which it sees as
// images numbered from 0. Whatever follows sees its results.
func (p *Program) Dispatch(groupsX, groupsY int, targets ...*Texture) {
	for unit, t := range targets {
		gl.BindImageTexture(uint32(unit), t.ID, 0, false, 0, gl.WRITE_ONLY, uint32(t.format.internal))
	}
	gl.DispatchCompute(uint32(groupsX), uint32(groupsY), 1)
	gl.MemoryBarrier(gl.TEXTURE_FETCH_BARRIER_BIT | gl.SHADER_IMAGE_ACCESS_BARRIER_BIT | gl.TEXTURE_UPDATE_BARRIER_BIT | gl.FRAMEBUFFER_BARRIER_BIT)
	for unit, t := range targets {
		// Left bound, a texture could not be freed.
		gl.BindImageTexture(uint32(unit), 0, 0, false, 0, gl.WRITE_ONLY, uint32(t.format.internal))
	}
}
