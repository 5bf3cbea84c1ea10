package powerflow

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// conductor is the heat balance of an overhead line. Carrying I amperes, it
// settles at a0 + a1·I² + a2·I⁴ °C.
//
// This is Ngoko's approximation, with the coefficients that pandapower 3.4.0 uses.
type conductor struct {
	row                   int
	a0, a1, a2            float64
	memory                float64 // the share of the start temperature that is left
	air, start, reference float64 // °C
	ohmPerKm, alpha       float64 // at the reference temperature
	celsius, riseKPerMW   float64 // as last found
}

// thermalLoop gives lines the resistance that their temperature implies.
type thermalLoop struct{ conductors []conductor }

func newThermalLoop(net *network.Network, delay *float64, problems *network.Problems) *thermalLoop {
	const stefanBoltzmann, ratedCelsius = 5.670374419e-8, 80
	t, loop := net.Table("line"), &thermalLoop{}
	on, ohm, diameters, heatCapacity := network.InService(t), t.Floats("r_ohm_per_km"), t.Floats("conductor_outer_diameter_m"), t.Floats("mc_joule_per_m_k")
	start, reference, air := t.FloatsOr("temperature_degree_celsius", 20), t.FloatsOr("reference_temperature_degree_celsius", 20), t.FloatsOr("air_temperature_degree_celsius", 35)
	alpha, wind, windAngle := t.FloatsOr("alpha", 0.00403), t.FloatsOr("wind_speed_m_per_s", 0.6), t.FloatsOr("wind_angle_degree", 45)
	sun, absorptivity, emissivity := t.FloatsOr("solar_radiation_w_per_sq_m", 900), t.FloatsOr("solar_absorptivity", 0.5), t.FloatsOr("emissivity", 0.5)
	for row, marked := range t.FloatsOr("tdpf", 0) {
		if marked == 0 || on[row] == 0 {
			continue
		}
		c := conductor{row: row, air: air[row], start: start[row], reference: reference[row], ohmPerKm: ohm[row], alpha: alpha[row]}
		d, kelvin := diameters[row], c.air+273
		radiation := math.Pi * d * stefanBoltzmann * emissivity[row] * kelvin * kelvin
		cooling, curvature := 4*radiation*kelvin+convection(d, wind[row], windAngle[row], kelvin), 6*radiation
		hot := c.resistance(ratedCelsius) / 1000 / (cooling + curvature)
		c.a0, c.a1 = c.air+absorptivity[row]*d*sun[row]/cooling, c.resistance(c.air)/1000/cooling
		c.a2 = hot / cooling * (c.alpha*c.ohmPerKm/1000 - curvature*hot)
		if delay != nil {
			c.memory = math.Exp(-*delay * cooling / heatCapacity[row])
		}
		switch {
		case !(d > 0):
			problems.Add(t, row, "conductor_outer_diameter_m", "tdpf needs a number above zero")
		case wind[row] < 0:
			problems.Add(t, row, "wind_speed_m_per_s", "%v is below zero", wind[row])
		case delay != nil && !(heatCapacity[row] > 0):
			problems.Add(t, row, "mc_joule_per_m_k", "tdpf_delay_s needs a number above zero")
		}
		loop.conductors = append(loop.conductors, c)
	}
	return loop
}

// convection returns the heat that air carries off, in W per metre and kelvin.
func convection(diameter, wind, windDegrees, kelvin float64) float64 {
	across, direction := math.Abs(math.Sin(windDegrees/degreesPerRadian)), 0.55
	if wind >= 24 {
		direction = 0.42 + 0.58*math.Pow(across, 0.9)
	} else if wind >= 0.5 {
		direction = 0.42 + 0.68*math.Pow(across, 1.08)
	}
	flow := 101325 / (287.058 * kelvin) * diameter * wind
	return max(8.74*direction*math.Pow(flow, 0.471), 20.89*direction*math.Pow(flow, 0.8), 8.1*math.Pow(diameter, 0.75))
}

func (c *conductor) resistance(celsius float64) float64 {
	return c.ohmPerKm * (1 + c.alpha*(celsius-c.reference))
}

func (l *thermalLoop) adjust(s *Solution, net *network.Network) *network.Network {
	lines := net.Table("line")
	ohm, parallel, changed := slices.Clone(lines.Floats("r_ohm_per_km")), lines.FloatsOr("parallel", 1), false
	branches := s.Circuit.BranchesOf("line")
	for i := range l.conductors {
		c := &l.conductors[i]
		b, current := &branches[c.row], 0.0
		if b.Active {
			current = perunit.Abs(s.V[b.From]-s.V[b.To]) / perunit.Abs(b.Z)
		}
		amperes := 1000 * current * s.Circuit.BaseKA(b.From) / parallel[c.row]
		steady := c.a0 + (c.a1+c.a2*amperes*amperes)*amperes*amperes
		c.celsius, c.riseKPerMW = steady+(c.start-steady)*c.memory, (steady-c.air)/(current*current*real(b.Z)*s.Circuit.BaseMVA)
		// The model says nothing of a conductor that is far beyond any rating.
		next := c.resistance(min(c.celsius, c.reference+250))
		changed = changed || math.Abs(next-ohm[c.row]) > 1e-9*math.Abs(next)
		ohm[c.row] = next
	}
	if !changed {
		return net
	}
	return net.With("line", &table.Column{Name: "r_ohm_per_km", Floats: ohm})
}

func (l *thermalLoop) report(s *Solution, outcome *study.Outcome) {
	t, lines := table.Find(outcome.Tables, "res_line"), s.Circuit.Net.Table("line")
	copy(t.AddNumbers("r_ohm_per_km"), lines.Floats("r_ohm_per_km"))
	rise, celsius := addNulls(t, "r_theta_kelvin_per_mw"), t.AddNumbers("temperature_degree_celsius")
	copy(celsius, lines.FloatsOr("temperature_degree_celsius", 20))
	for _, c := range l.conductors {
		rise[c.row], celsius[c.row] = c.riseKPerMW, c.celsius
	}
	if len(l.conductors) == 0 {
		outcome.Assumptions = append(outcome.Assumptions, "no line in service is marked tdpf, so no temperature was computed")
	}
}
