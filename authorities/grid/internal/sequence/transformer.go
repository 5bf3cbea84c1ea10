package sequence

import (
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/kernel/table"
)

// leakage returns a function that gives a row's zero-sequence leakage, per unit of
// its rating. As in pandapower, zero stands for the positive-sequence value.
func (z *Zero) leakage(t *table.Table, side string, rows []int) func(row int) complex128 {
	field := "vk0_" + side + "percent"
	vk0, vkr0 := z.data.Need(t, field, rows), z.data.Need(t, "vkr0_"+side+"percent", rows)
	vk, vkr := t.Floats("vk_"+side+"percent"), t.Floats("vkr_"+side+"percent")
	return func(row int) complex128 {
		size, resistive := vk0[row], vkr0[row]
		if size == 0 {
			size = vk[row]
		}
		if resistive == 0 && t.Name == "trafo" {
			resistive = vkr[row]
		}
		if math.Abs(resistive) > math.Abs(size) {
			z.data.Bad.Add(t, row, field, "%v is below its resistive part (%v)", size, resistive)
		}
		return circuit.Leakage(size, resistive)
	}
}

// neutral returns a function that gives three times the impedance between a winding's neutral and earth, in ohms.
func (z *Zero) neutral(t *table.Table, side string) func(row int) complex128 {
	r, x := t.FloatsOr("rn_"+side+"ohm", 0), t.FloatsOr("xn_"+side+"ohm", 0)
	return func(row int) complex128 {
		if r[row] < 0 {
			z.data.Bad.Add(t, row, "rn_"+side+"ohm", "%v is negative", r[row])
		}
		return complex(3*r[row], 3*x[row]) // as in pandapower, parallel units share it
	}
}

// refer takes ohms at an end of a transformer to per unit behind its ideal ratio.
func (z *Zero) refer(b *perunit.Branch, end int, ohms complex128) complex128 {
	if end == 0 {
		return perunit.Scale(ohms, 1/(z.c.BaseOhm(b.From)*b.Ratio*b.Ratio))
	}
	return perunit.Scale(ohms, 1/z.c.BaseOhm(b.To))
}

// sink joins an end of a transformer to earth, through an impedance that is referred like its leakage.
func (z *Zero) sink(i, end int, impedance complex128) {
	b, y := &z.through[i], perunit.Reciprocal(impedance)
	if end == 0 {
		z.Ports[i].FF = perunit.Scale(y, 1/(b.Ratio*b.Ratio))
		z.earth(b.From, Earthed)
	} else {
		z.Ports[i].TT = y
		z.earth(b.To, Earthed)
	}
}

// pass lets current through a pair of earthed stars.
func (z *Zero) pass(i int, leakage, yFrom, yTo complex128) {
	b := &z.through[i]
	b.Active, b.Z, b.YFrom, b.YTo = true, leakage, yFrom, yTo
	// An even clock number relabels the phases, which the zero sequence does not see, or reverses them.
	if hours := b.Shift / (math.Pi / 3); math.Abs(hours-math.Round(hours)) < 1e-9 {
		b.Shift *= 3
	}
	z.connect(i)
}

// core is a two-winding transformer as a T: each winding's leakage, and the magnetising branch between them.
type core struct {
	leg         [2]complex128
	magnetising complex128
}

func (z *Zero) addTransformers() {
	t, first := z.c.Net.Table("trafo"), z.c.First["trafo"]
	rows := Active(z.c, t)
	groups := z.data.windings(t, rows)
	for _, row := range rows {
		z.through[first+row].Active = false
	}
	rows = slices.DeleteFunc(rows, func(row int) bool { return !slices.ContainsFunc(groups[row], winding.earthed) })
	leakage, stated := z.leakage(t, "", rows), t.Floats("mag0_percent")
	// A zigzag needs no core data, and IEC 60909 neglects the core beside a delta.
	cored := slices.DeleteFunc(slices.Clone(rows), func(row int) bool {
		if slices.Contains(groups[row], earthedZigzag) && !slices.Contains(groups[row], earthedStar) {
			return groups[row][0] != star || math.IsNaN(stated[row])
		}
		return z.c.Options.Fault && slices.Contains(groups[row], delta)
	})
	size, rx := z.data.Need(t, "mag0_percent", cored), z.data.Need(t, "mag0_rx", cored)
	highShare, own, low := z.data.Need(t, "si0_hv_partial", cored), z.neutral(t, ""), z.neutral(t, "lv_")
	for _, row := range rows {
		i, group := first+row, groups[row]
		b, whole := &z.through[i], perunit.Scale(leakage(row), z.c.Referral[row])
		model, share := core{magnetising: cmplx.Inf()}, 0.5
		if _, ok := slices.BinarySearch(cored, row); ok {
			model.magnetising, share = Impedance(perunit.Abs(whole)*size[row]/100, rx[row]), highShare[row]
		}
		if z.options.Correction != nil {
			whole = perunit.Scale(whole, z.options.Correction[row])
		}
		model.leg = [2]complex128{perunit.Scale(whole, share), perunit.Scale(whole, 1-share)}
		neutral := [2]complex128{z.refer(b, 0, own(row)), z.refer(b, 1, low(row))}
		if !group[0].earthed() && neutral[1] == 0 {
			neutral[1] = z.refer(b, 1, own(row))
		}
		if group[0] == earthedStar && group[1] == earthedStar {
			high, low, y := model.leg[0]+neutral[0], model.leg[1]+neutral[1], 1/model.magnetising
			series := high + low + high*low*y
			z.pass(i, series, low*y/series, high*y/series)
			z.earth(b.From, Earthed)
			continue
		}
		for end, w := range group {
			if w.earthed() {
				z.sink(i, end, neutral[end]+model.seenFrom(end, w, group[1-end], z.c.Options.Fault))
			}
		}
	}
}

// seenFrom returns the impedance to earth of an earthed winding whose current cannot leave by the other.
func (c core) seenFrom(end int, own, other winding, wholeLeakage bool) complex128 {
	near, far, m := c.leg[end], c.leg[1-end], c.magnetising
	switch {
	case cmplx.IsInf(m), own == earthedZigzag && (other != star || end == 0):
		return near + far
	case own == earthedZigzag: // pandapower's model of Yzn
		products := near*far + (near+far)*m
		return products / (1.1547 * (far + near*m/(near+m)))
	case other == delta:
		return near + far*m/(far+m)
	case wholeLeakage:
		return near + far + m
	}
	return near + m
}

// StarBranches returns the impedances of the three branches of a trafo3w, from the leakage of its pairs of windings.
func StarBranches(c *circuit.Circuit, row int, pairs [3]complex128) [3]complex128 {
	t := c.Net.Table("trafo3w")
	var mva [3]float64
	for w, side := range circuit.Sides {
		mva[w] = t.Floats("sn_" + side + "_mva")[row]
	}
	legs := circuit.StarLegs(pairs, mva)
	for w := range legs {
		legs[w] = perunit.Scale(legs[w], c.Referral[c.First["trafo3w"]-c.First["trafo"]+3*row+w])
	}
	return legs
}

func (z *Zero) addThreeWindings() {
	t, first := z.c.Net.Table("trafo3w"), z.c.First["trafo3w"]
	rows := Active(z.c, t)
	groups := z.data.windings(t, rows)
	for i := range 3 * t.Len() {
		z.through[first+i].Active = false
	}
	rows = slices.DeleteFunc(rows, func(row int) bool { return !slices.ContainsFunc(groups[row], winding.earthed) })
	var leakage, neutral [3]func(int) complex128
	for w, side := range circuit.Sides {
		leakage[w], neutral[w] = z.leakage(t, side+"_", rows), z.neutral(t, side+"_")
	}
	for _, row := range rows {
		var pairs [3]complex128
		for w := range pairs {
			if pairs[w] = leakage[w](row); z.options.PairCorrection != nil {
				pairs[w] = perunit.Scale(pairs[w], z.options.PairCorrection[row][w])
			}
		}
		for w, leg := range StarBranches(z.c, row, pairs) {
			i, terminal := first+3*row+w, min(w, 1)
			if groups[row][w] == delta {
				z.sink(i, 1-terminal, leg)
			} else if groups[row][w] == earthedStar && z.c.Branches[i].Active {
				z.pass(i, leg+z.refer(&z.through[i], terminal, neutral[w](row)), 0, 0)
			}
		}
	}
}
