package perunit

import (
	"math/cmplx"
	"testing"
)

func TestPolarIsRect(t *testing.T) {
	for angle := -7.0; angle < 7; angle += 0.001 {
		if miss := cmplx.Abs(Polar(1.1, angle) - cmplx.Rect(1.1, angle)); !(miss < 4e-15) {
			t.Fatalf("it is off by %v at %v", miss, angle)
		}
	}
}
