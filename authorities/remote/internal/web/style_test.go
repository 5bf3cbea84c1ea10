package web

import "testing"

// The expected texts follow the style examples of OpenAPI 3.1.1.
func TestStyles(t *testing.T) {
	values := []any{"blue", []any{"blue", "black"}, map[string]any{"G": 200.0, "R": 100.0}}
	for _, c := range []struct {
		in, style string
		explode   bool
		want      [3]string
	}{
		{"path", "matrix", false, [3]string{";color=blue", ";color=blue,black", ";color=G,200,R,100"}},
		{"path", "matrix", true, [3]string{";color=blue", ";color=blue;color=black", ";G=200;R=100"}},
		{"path", "label", false, [3]string{".blue", ".blue,black", ".G,200,R,100"}},
		{"path", "label", true, [3]string{".blue", ".blue.black", ".G=200.R=100"}},
		{"path", "simple", false, [3]string{"blue", "blue,black", "G,200,R,100"}},
		{"header", "simple", true, [3]string{"blue", "blue,black", "G=200,R=100"}},
		{"query", "form", false, [3]string{"color=blue", "color=blue,black", "color=G,200,R,100"}},
		{"query", "form", true, [3]string{"color=blue", "color=blue&color=black", "G=200&R=100"}},
		{"query", "spaceDelimited", false, [3]string{"", "color=blue%20black", "color=G%20200%20R%20100"}},
		{"query", "pipeDelimited", false, [3]string{"", "color=blue%7Cblack", "color=G%7C200%7CR%7C100"}},
		{"query", "deepObject", true, [3]string{"", "", "color%5BG%5D=200&color%5BR%5D=100"}},
	} {
		for i, want := range c.want {
			if got := (Parameter{Name: "color", In: c.in, Style: c.style, Explode: c.explode}).serialize(values[i]); want != "" && got != want {
				t.Errorf("%s, explode %t: got %s, want %s", c.style, c.explode, got, want)
			}
		}
	}
}
