package egl

/*
#cgo pkg-config: egl
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

static int listDevices(EGLDeviceEXT *devices, int most) {
	PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
	EGLint count = 0;
	return query && query(most, devices, &count) ? count : 0;
}

static int isSoftware(EGLDeviceEXT device) {
	PFNEGLQUERYDEVICESTRINGEXTPROC query = (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
	const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
	return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static EGLDisplay openDisplay(EGLDeviceEXT device) {
	PFNEGLGETPLATFORMDISPLAYEXTPROC get = (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
	if (!get) return EGL_NO_DISPLAY;
	EGLDisplay display = get(device ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA, device, NULL);
	return eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API) ? display : EGL_NO_DISPLAY;
}

static EGLContext createContext(EGLDisplay display, int minor, int reportResets) {
	EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
	EGLConfig config = NULL;
	EGLint count = 0;
	eglChooseConfig(display, wanted, &config, 1, &count);
	EGLint attributes[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, minor,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
		reportResets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE, EGL_LOSE_CONTEXT_ON_RESET,
		EGL_NONE};
	EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes);
	if (context && !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
		eglDestroyContext(display, context);
		return EGL_NO_CONTEXT;
	}
	return context;
}

static void destroyContext(EGLDisplay display, EGLContext context) {
	eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
	eglDestroyContext(display, context);
	eglReleaseThread();
}
*/
import "C"

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/lifescape-sim/lifescape/internal/thread"
)

// A Context is an OpenGL context, current on a thread of its own.
type Context struct {
	*thread.Thread
	display C.EGLDisplay
	context C.EGLContext
}

// Openers returns a function for each device that makes a context on it,
// hardware first. With no device, one function tries the surfaceless platform.
func Openers() []func() (*Context, error) {
	found := make([]C.EGLDeviceEXT, 64)
	found = found[:C.listDevices(&found[0], C.int(len(found)))]
	slices.SortStableFunc(found, func(a, b C.EGLDeviceEXT) int { return int(C.isSoftware(a) - C.isSoftware(b)) })
	if len(found) == 0 {
		found = append(found, nil)
	}
	var openers []func() (*Context, error)
	for i, device := range found {
		openers = append(openers, func() (*Context, error) {
			c, err := open(device)
			if err != nil && device != nil && i == len(found)-1 {
				return open(nil)
			}
			return c, err
		})
	}
	return openers
}

func open(device C.EGLDeviceEXT) (*Context, error) {
	c := &Context{Thread: thread.Start()}
	var err error
	c.Do(func() { err = c.create(device) })
	if err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

func (c *Context) create(device C.EGLDeviceEXT) error {
	if c.display = C.openDisplay(device); c.display == 0 {
		return errors.New("EGL found no working driver")
	}
	for _, minor := range []C.int{3, 1} {
		for _, reportResets := range []C.int{1, 0} {
			if c.context = C.createContext(c.display, minor, reportResets); c.context != nil {
				return nil
			}
		}
	}
	return errors.New("the driver offers no OpenGL 4.1 core context")
}

// ProcAddress returns an OpenGL function.
func (c *Context) ProcAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return unsafe.Pointer(C.eglGetProcAddress(text))
}

// Close destroys the context. The display stays open, as other contexts share it.
func (c *Context) Close() {
	c.Do(func() { C.destroyContext(c.display, c.context) })
	c.Stop()
}
