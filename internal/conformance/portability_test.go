package conformance

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lifescape-sim/lifescape/internal/testkit"
)

const root = "../.."

func goTool(t *testing.T, args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Dir = root
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Holding Mesa to 4.1 leaves later functions working, so the source is read instead.
// The binding refuses to start without each function that is in 4.1 core.
func TestOnlyComputeGoesBeyondOpenGL41(t *testing.T) {
	binding, err := os.ReadFile(filepath.Join(goTool(t, "list", "-f", "{{.Dir}}", "github.com/go-gl/gl/v4.1-core/gl"), "package.go"))
	testkit.Check(t, err)
	call, laterGLSL, calls := regexp.MustCompile(`\bgl\.([A-Z]\w*?)(?:WithOffset)?\(`), regexp.MustCompile(`binding\s*=|imageStore|\bshared uint`), 0
	testkit.Check(t, filepath.WalkDir(root, func(file string, _ fs.DirEntry, err error) error {
		if extension := filepath.Ext(file); err != nil || extension != ".go" && extension != ".glsl" || strings.HasSuffix(file, "compute.go") {
			return err
		}
		source, err := os.ReadFile(file)
		for _, m := range call.FindAllStringSubmatch(string(source), -1) {
			isHelper := slices.Contains([]string{"GoStr", "Str", "Strs", "InitWithProcAddrFunc"}, m[1])
			if calls++; !isHelper && !strings.Contains(string(binding), `errors.New("gl`+m[1]+`")`) {
				t.Errorf("%s calls gl%s", file, m[1])
			}
		}
		if strings.HasSuffix(file, ".glsl") && !strings.HasSuffix(file, ".comp.glsl") && laterGLSL.Match(source) {
			t.Errorf("%s needs GLSL later than 4.10", file)
		}
		return err
	}))
	if calls < 50 {
		t.Errorf("only %d calls were found", calls)
	}
}

func TestLowerLayersNeedNoCgo(t *testing.T) {
	const ifCgo = "{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}"
	if found := goTool(t, "list", "-deps", "-f", ifCgo, "./life", "./sugarscape", "./cpuref", "./patterns", "./shaders", "./internal/tiles", "./internal/simd"); found != "" {
		t.Errorf("they need %s", found)
	}
	if goTool(t, "list", "-deps", "-f", ifCgo, "./gpu") == "" {
		t.Error("the check misses the gpu package's cgo")
	}
}
