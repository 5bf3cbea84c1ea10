package protection

import (
	"fmt"
	"math"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/shortcircuit"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// none stands for no device.
const none = -1

// pair is the device nearest to a fault on one path from a source, and one that is further up that path.
type pair struct {
	faultBus       int
	main, backup   int // devices
	mainS, backupS float64
	selective      bool
}

// grader compares the devices' times for a run of faults.
type grader struct {
	study    *shortcircuit.Study
	devices  []device
	ends     []shortcircuit.End // by device
	onBranch map[int][]int      // devices
	margin   float64

	extreme []float64 // current, by device
	pairs   []pair
	// unprotected counts the faults that some grid or generator feeds past no device.
	unprotected int

	// For the present fault.
	spread  *shortcircuit.Spread
	ka      []float64 // by device
	visited []int     // the search that last reached each node
	search  int
	exposed bool // a search has reached a source
}

func newGraders(s *shortcircuit.Study, devices []device, margin float64, count int) (graders []*grader) {
	bySwitch, closed := s.SwitchEnds(), s.Net.Table("switch").FloatsOr("closed", 1)
	ends, onBranch := make([]shortcircuit.End, len(devices)), map[int][]int{}
	for i, d := range devices {
		if ends[i] = bySwitch[d.switchRow]; closed[d.switchRow] == 0 {
			ends[i] = shortcircuit.NoEnd
		} else if ends[i] != shortcircuit.NoEnd {
			onBranch[ends[i].Branch()] = append(onBranch[ends[i].Branch()], i)
		}
	}
	for range count {
		graders = append(graders, &grader{study: s, devices: devices, ends: ends, onBranch: onBranch, margin: margin,
			extreme: make([]float64, len(devices)), ka: make([]float64, len(devices)), visited: make([]int, len(s.Kind))})
	}
	return graders
}

// keep notes a current of a device. In the minimum case, one that is zero does not count.
func (g *grader) keep(i int, ka float64) {
	if ka > 0 && (g.extreme[i] == 0 || (ka < g.extreme[i]) == (g.study.Case == "min")) {
		g.extreme[i] = ka
	}
}

func (g *grader) join(later *grader) {
	for i, ka := range later.extreme {
		g.keep(i, ka)
	}
	g.pairs, g.unprotected = append(g.pairs, later.pairs...), g.unprotected+later.unprotected
}

// stage is the device that operates first of those on one branch, which all clear the same thing.
type stage struct {
	device   int
	seconds  float64
	upstream int32 // node
}

// next returns the first stages that are met when the fault's current is followed back from a node.
func (g *grader) next(node int32) (stages []stage) {
	if g.visited[node] == g.search {
		return nil
	}
	g.visited[node], g.exposed = g.search, g.exposed || g.study.Kind[node] == perunit.Slack
	g.spread.EachFeed(node, func(branch int, from int32) {
		first := stage{none, never, from}
		for _, i := range g.onBranch[branch] {
			if seconds := g.devices[i].operating.seconds(g.ka[i]); first.device == none || seconds < first.seconds {
				first.device, first.seconds = i, seconds
			}
		}
		if first.device == none {
			stages = append(stages, g.next(from)...)
		} else {
			stages = append(stages, first)
		}
	})
	return stages
}

func (g *grader) grade(p *shortcircuit.Spread) {
	g.spread = p
	for i, end := range g.ends {
		if end != shortcircuit.NoEnd {
			g.ka[i] = p.KA(end)
			g.keep(i, g.ka[i])
		}
	}
	g.search, g.exposed = g.search+1, false
	mains := g.next(p.Node())
	if g.exposed {
		g.unprotected++
	}
	for _, main := range mains {
		g.search++
		backups := g.next(main.upstream)
		direct := len(backups)
		if direct == 0 {
			g.pairs = append(g.pairs, g.compare(main, stage{device: none, seconds: never}))
		}
		// A device further up is listed only if it would operate too early.
		for i := 0; i < len(backups); i++ {
			if found := g.compare(main, backups[i]); i < direct || !found.selective && backups[i].seconds < never {
				g.pairs = append(g.pairs, found)
			}
			backups = append(backups, g.next(backups[i].upstream)...)
		}
	}
}

// compare finds a pair selective if the main device clears the fault, and the backup
// waits for that: a relay's breaker needs the grading margin, a fuse its arcing time.
func (g *grader) compare(main, backup stage) pair {
	d := &g.devices[main.device]
	cleared := d.clearing.seconds(g.ka[main.device])
	waits := backup.seconds > cleared
	if d.kind == relay {
		waits = waits && backup.seconds-cleared >= g.margin-1e-9
	}
	return pair{g.study.Net.Table("bus").Index[g.study.Buses[g.spread.At]], main.device, backup.device,
		main.seconds, backup.seconds, main.seconds < never && (waits || backup.seconds == never)}
}

func (g *grader) report(outcome *study.Outcome) {
	t := table.New("res_selectivity", table.Sequence(len(g.pairs)))
	bus, main, backup := t.Add("fault_bus", table.Integer).Floats, t.Add("main_switch", table.Integer).Floats, t.Add("backup_switch", table.Integer).Floats
	mainS, backupS, margin := t.AddNumbers("main_time_s"), t.AddNumbers("backup_time_s"), t.AddNumbers("margin_s")
	selective, unselective := t.Add("selective", table.Boolean).Floats, 0
	for row, p := range g.pairs {
		bus[row], main[row], backup[row] = float64(p.faultBus), float64(g.devices[p.main].switchIndex), math.NaN()
		if p.backup != none {
			backup[row] = float64(g.devices[p.backup].switchIndex)
		}
		mainS[row], backupS[row], margin[row] = finite(p.mainS), finite(p.backupS), finite(p.backupS-p.mainS)
		if p.selective {
			selective[row] = 1
		} else {
			unselective++
		}
	}
	outcome.Tables = append(outcome.Tables, t)
	outcome.Summary["selective"], outcome.Summary["unselective_pair_count"] = unselective == 0, unselective
	if len(g.pairs) == 0 {
		outcome.Summary["selective"] = nil // no device lies between a source and a fault
	}
	outcome.Summary["unprotected_bus_count"] = g.unprotected
	outcome.Assumptions = append(outcome.Assumptions, fmt.Sprintf(
		"devices are not directional and see the initial current throughout; a relay's backup must wait %v s longer", g.margin))
}
