package contingency

import (
	"testing"

	"capstone/authorities/grid/internal/study/studytest"
)

func BenchmarkOutages(b *testing.B) {
	for _, id := range []string{"case118", "case1354pegase", "case1888rte", "GBnetwork", "case2869pegase", "case6515rte", "case9241pegase"} {
		net := studytest.Network(b, id)
		b.Run(id+"/ac", func(b *testing.B) {
			for b.Loop() {
				studytest.Run(b, AC, net, ``)
			}
		})
		b.Run(id+"/limits", func(b *testing.B) {
			for b.Loop() {
				studytest.Run(b, AC, net, `"enforce_q_lims": true`)
			}
		})
		b.Run(id+"/dc", func(b *testing.B) {
			for b.Loop() {
				studytest.Run(b, DC, net, ``)
			}
		})
	}
}
