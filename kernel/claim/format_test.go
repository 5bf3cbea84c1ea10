package claim

import "testing"

func TestAnExactValueLosesOnlyBinaryNoise(t *testing.T) {
	for value, want := range map[float64]string{
		0.30000000000000004: "0.3", -1234567.8900000001: "-1234567.89", 0.3333333333333333: "0.3333333333333333",
		12345678901234.56: "12345678901234.56", 1000000000000001: "1000000000000001", 1.00000000000001: "1.00000000000001",
	} {
		if got := (Claim{Value: value}).Show("en"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
