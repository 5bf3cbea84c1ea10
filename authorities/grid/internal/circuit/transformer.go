package circuit

import (
	"cmp"
	"math"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

// unit is a two-winding transformer, or one leg of a three-winding one.
type unit struct {
	hvKV, lvKV, shift float64 // as the taps leave them
	mva               float64
	z, y              complex128 // leakage and magnetising, per unit of the rating
	rShare, xShare    float64    // of the leakage, on the high-voltage side
}

// model sets a branch's parameters. Impedances are referred to the low-voltage side.
func (c *Circuit) model(b *perunit.Branch, u *unit) {
	level := u.lvKV / c.BaseKV[b.To]
	base := level * level * c.BaseMVA / u.mva
	c.Referral = append(c.Referral, base)
	b.Ratio, b.Shift, b.Z = u.hvKV/c.BaseKV[b.From]/level, u.shift, perunit.Scale(u.z, base)
	if u.y == 0 {
		return
	}
	y := perunit.Scale(u.y, 1/base)
	if c.Options.PiTransformers {
		b.YFrom, b.YTo = perunit.Scale(y, 0.5), perunit.Scale(y, 0.5)
		return
	}
	zHV := complex(real(b.Z)*u.rShare, imag(b.Z)*u.xShare)
	zLV := b.Z - zHV
	b.Z += zHV * zLV * y // the T model's equivalent π
	share := y * perunit.Reciprocal(b.Z)
	b.YFrom, b.YTo = zLV*share, zHV*share
}

// Leakage returns the impedance, per unit of a rating, for short-circuit voltages in percent.
func Leakage(vk, vkr float64) complex128 {
	return complex(vkr/100, math.Copysign(math.Sqrt(vk*vk-vkr*vkr), vk)/100)
}

// magnetising returns the no-load admittance, per unit of the rating.
func magnetising(pfeKW, i0Percent, mva float64) complex128 {
	iron, noLoad := pfeKW/1000/mva, i0Percent/100
	return complex(iron, -math.Sqrt(max(noLoad*noLoad-iron*iron, 0)))
}

func (c *Circuit) vectorShift(degrees float64) float64 {
	if c.Options.IgnoreShift {
		return 0
	}
	return degrees * radiansPerDegree
}

func (c *Circuit) addTransformers() {
	t, branches := c.Net.Table("trafo"), c.BranchesOf("trafo")
	hv, lv, sn, parallel := t.Floats("hv_bus"), t.Floats("lv_bus"), t.Floats("sn_mva"), column(t, "parallel", 1)
	vnHV, vnLV, shift := t.Floats("vn_hv_kv"), t.Floats("vn_lv_kv"), column(t, "shift_degree", 0)
	pfe, i0, charging := column(t, "pfe_kw", 0), column(t, "i0_percent", 0), column(t, "charging_percent", 0)
	rShare, xShare := column(t, "leakage_resistance_ratio_hv", 0.5), column(t, "leakage_reactance_ratio_hv", 0.5)
	changers := c.tapChangers(t)
	vk, vkr := changers.values("vk_percent"), changers.values("vkr_percent")
	for row, on := range network.InService(t) {
		b := &branches[row]
		b.From, b.To, b.Active = c.Node(hv[row]), c.Node(lv[row]), on != 0
		u := unit{
			hvKV: vnHV[row], lvKV: vnLV[row], shift: c.vectorShift(shift.at(row)), mva: sn[row] * parallel.at(row),
			z: Leakage(vk[row], vkr[row]), y: magnetising(pfe.at(row), i0.at(row), sn[row]), rShare: rShare.at(row), xShare: xShare.at(row),
		}
		for i := range changers.all {
			if side, tap := changers.tap(i, row); side == "hv" || side == "lv" {
				u.turn(tap, side == "hv")
			}
		}
		c.model(b, &u)
		if percent := charging.at(row); percent != 0 { // of a line behind the ratio, as in MATPOWER
			level := u.lvKV / c.BaseKV[b.To]
			half := complex(0, percent/200*u.mva/(level*level*c.BaseMVA))
			b.YFrom, b.YTo = b.YFrom+half, b.YTo+half
		}
	}
}

// Sides names the windings of a trafo3w, in the order of its branches.
var Sides = [3]string{"hv", "mv", "lv"}

// StarLegs returns the impedance of each winding, per unit of its own rating,
// from those between hv and mv, mv and lv, and lv and hv, each per unit of the
// pair's smaller rating.
func StarLegs(pairs [3]complex128, mva [3]float64) (legs [3]complex128) {
	for w := range pairs {
		pairs[w] = perunit.Scale(pairs[w], 1/min(mva[w], mva[(w+1)%3]))
	}
	for w := range legs {
		legs[w] = perunit.Scale(pairs[w]+pairs[(w+2)%3]-pairs[(w+1)%3], mva[w]/2)
		// Sound data can leave a leg with no reactance, which no admittance matrix can hold.
		if least := 1e-7 * imag(pairs[w]) * mva[w]; math.Abs(imag(legs[w])) < least {
			legs[w] = complex(real(legs[w]), least)
		}
	}
	return legs
}

func (c *Circuit) addThreeWindings() {
	t, branches := c.Net.Table("trafo3w"), c.BranchesOf("trafo3w")
	if t.Len() == 0 {
		return
	}
	changers, atStar := c.tapChangers(t), column(t, "tap_at_star_point", 0)
	pfe, i0, lossSides := column(t, "pfe_kw", 0), column(t, "i0_percent", 0), c.lossSides()
	var bus, sn, vn, vk, vkr [3][]float64
	var shift [3]optional
	for w, side := range Sides {
		bus[w], sn[w], vn[w] = t.Floats(side+"_bus"), t.Floats("sn_"+side+"_mva"), t.Floats("vn_"+side+"_kv")
		vk[w], vkr[w] = changers.values("vk_"+side+"_percent"), changers.values("vkr_"+side+"_percent")
		shift[w] = column(t, "shift_"+side+"_degree", 0)
	}
	for row, on := range network.InService(t) {
		var pairs [3]complex128
		for w := range pairs {
			pairs[w] = Leakage(vk[w][row], vkr[w][row])
		}
		legs := StarLegs(pairs, [3]float64{sn[0][row], sn[1][row], sn[2][row]})
		star := c.addNode(c.Node(bus[0][row]))
		for w, side := range Sides {
			b := &branches[3*row+w]
			b.From, b.To, b.Active = star, c.Node(bus[w][row]), on != 0
			if w == 0 {
				b.From, b.To = b.To, b.From
			}
			u := unit{hvKV: vn[0][row], lvKV: vn[w][row], shift: c.vectorShift(shift[w].at(row)), mva: sn[w][row], z: legs[w], rShare: 0.5, xShare: 0.5}
			if lossSides[row] == side {
				u.y = magnetising(pfe.at(row), i0.at(row), u.mva)
			}
			for i := range changers.all {
				if tapSide, tap := changers.tap(i, row); tapSide == side && atStar.at(row) != 0 {
					u.turn(tap.inverse(), w != 0)
				} else if tapSide == side {
					u.turn(tap, w == 0)
				}
			}
			c.model(b, &u)
		}
	}
}

// lossSides says where each trafo3w has its iron losses.
func (c *Circuit) lossSides() (sides []string) {
	for _, own := range c.Net.Table("trafo3w").Texts("loss_side") {
		if network.Blank(own) {
			own = cmp.Or(c.Options.Trafo3wLosses, "hv")
		}
		sides = append(sides, own)
	}
	return sides
}

// EachStarLoss visits the star points that carry iron losses, with their admittance.
func (c *Circuit) EachStarLoss(visit func(node int32, y complex128)) {
	t, branches := c.Net.Table("trafo3w"), c.BranchesOf("trafo3w")
	pfe, i0, sn, vn := column(t, "pfe_kw", 0), column(t, "i0_percent", 0), t.Floats("sn_hv_mva"), t.Floats("vn_hv_kv")
	for row, side := range c.lossSides() {
		if star := branches[3*row].To; side == "star" {
			level := c.BaseKV[star] / vn[row]
			visit(star, perunit.Scale(magnetising(pfe.at(row), i0.at(row), sn[row]), level*level*sn[row]/c.BaseMVA))
		}
	}
}

func (c *Circuit) addStarLosses() {
	c.EachStarLoss(func(node int32, y complex128) { c.Shunt[node] += y })
}
