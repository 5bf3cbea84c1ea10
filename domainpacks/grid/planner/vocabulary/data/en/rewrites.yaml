# Phrases that stand for other phrases: what they mean -> how they are said.

rewrite:
  mv_oberrhein high generation case: (mv|) oberrhein (in the|with the|under the|) generation scenario
  mv_oberrhein high load case: (mv|) oberrhein (in the|with the|under the|) load scenario
  each: (one|either) of the (two|2|three|3), either of the
  rank: by severity
  the critical: (these|those) critical
  add parallel to: >-
    duplicate, twin,
    (string|run|build|lay|install|add) (a|an|) (second|another|duplicate|identical|twin|parallel) (identical|parallel|) (circuit|line|cable|transformer|unit) (alongside|beside|next to|in parallel with|in parallel to|parallel to)
  nodal price: cost of (one|1|an) (more|extra|additional) (mw|mwh), cost of the next (mw|mwh)
  most loaded line: bottleneck, weakest (link|line)
  which outage cause islanding: (what are the|list the|) single point of failure
  active power of: what is (going|flowing|passing) (through|over|along)
  slack active power below 0 mw: power flow back (into|to) the (grid|slack), reverse power flow (into|to|at) the (grid|slack)
  of pq bus: (excluding|ignoring|except|apart from) (the|) (generator|gen|pv) bus
  unsupplied when outage of: downstream (of|from)
  rated voltage of: what kv is
  secure when outage of: (take|stand|sustain|bear) the loss of
  lodf: (fraction|share|percentage) of (its|that) flow (move|shift|go|goes|end up)
  line flow and loading: line result
  bus voltage and angle: bus result
  total reactive power of generators: (total|sum of) (reactive|reactive power|var|mvar) generation
  r and x of: (series|) impedance of
  single phase fault current: (earth|ground) fault (current|level)
  single phase fault: (earth|ground) fault
  "0.5": half a, half an
  1.5 times: one and a half times
  by 33.333333 %: by (a|one) third
  by 10 %: by (a|one) tenth
  by 20 %: by (a|one) fifth
  by 25 %: by (a|one) quarter
  each generator output: who (generate|produce) (what|how much), unit by unit
  which generator reactive power below 0 mvar: >-
    which (generator|gen|machine|unit) (are|is|) (absorb|absorbing|consume|consuming) (var|mvar|reactive power),
    which (generator|gen|machine|unit) (are|is) (underexcited|under excited)
  how many islands: (all|) (in one piece|connected) or (split|islanded|are there island)
  voltage violation: voltage (issue|problem|trouble|excursion), voltage (limit|band) (breach|violation)
  how much mvar: how many var
  lowest voltage: >-
    vmin, v min, umin, min v, vm min, how (low|far|deep) (does|do|will|would) the voltage (sag|dip|sink),
    (deepest|worst|biggest) (voltage|) (sag|dip), voltage (nadir|low point),
    (sag|sags|dip|dips|sink|sinks) (the|) (most|lowest|furthest|deepest), most depressed (voltage|), u min, minv
  highest voltage: vmax, v max, umax, max v, vm max
  lowest and highest voltage: >-
    voltage (range|extreme), range of (bus|) voltage, (min|minimum|lowest) / (max|maximum|highest) v,
    voltage (envelope|span|extrema), (extreme|extremal) (bus|) voltage
  lowest voltage bus: weakest (bus|node)
  highest limit: upper (limit|bound)
  lowest limit: lower (limit|bound)
  highest voltage limit: upper voltage (limit|bound)
  lowest voltage limit: lower voltage (limit|bound)
  voltage limit: (normal|allowed|acceptable|permitted|permissible|operating) (operating|) (bus|) voltage (range|band)
  highest loading: >-
    busiest, tightest, closest to (its|their|the) (limit|rating), hottest, fullest, (work|works|working|worked|pushed) (the|) hardest,
    hardest (working|worked), (nearest|closest) to (overload|overloading|its capacity|capacity|its thermal limit|full load),
    most congested, under the most (stress|strain), most burdened
  highest length: longest
  lowest length: shortest
  dc powerflow: dcpf, dclf, rundcpp, dc pf
  ac powerflow: acpf, aclf, runpp
  dc opf: dcopf, rundcopp
  ac opf: acopf, runopp
  unbalanced powerflow: runpp 3 ph, (unbalanced|asymmetric) load flow
  total losses: (system|network|grid) loss
  generator bus: pv (bus|node)
  load unsupplied: >-
    (lost|dropped|shed) load, load (lost|dropped|shed|loss|shedding), load (is|are|get|gets|be|will be|would be) (lost|dropped|shed),
    loss of load
  slack active power: >-
    (grid|) import, slack power, p slack, pslack, net import, (active power|power|mw) import,
    import from (the|) (grid|upstream grid|external grid|slack), (grid|network) (exchange|intake|offtake),
    exchange with the (grid|network|upstream grid)
  active power and reactive power: pq, complex power, (p|mw) (and|/) (q|mvar) flow
  add parallel: (second|another) (parallel|) circuit
  q limits enforced and no q limits: >-
    with and without (enforcing|) (the|) (generator|) (q|reactive|reactive power) limit (enforced|),
    with and without (generator|) (q|reactive|reactive power|var) limit enforcement
  how many neighbours of: (node|) degree of
  close it: (put|bring|switch) (it|that) back (in|on|) (service|)
  1 step: (one|a|a single) (step|notch), (one|1|a single) (tap|position|tap position)
  secure loading: (within|inside) (the|their|its|) (thermal|loading) (limit|rating)
  secure voltage: (within|inside) (the|their|its|) voltage limit
  1 hop: (one|a|a single) hop
  highest losses: >-
    (dissipate|waste|lose|burn) the most (power|active power|energy|), (hurt|harm|worsen) (the|) loss (the|) most, lossiest,
    (most|highest) lossy, (biggest|largest|main|top) (loss|losses) (contributor|maker|producer)
  50 %: half
  higher cost: dearer, costlier, more (expensive|costly)
  lower cost: cheaper, less (expensive|costly)
  skip outage: (leave out|omit|disregard) (the|any|) (those|one|outage|contingency)
  except slack: slack (bus|generator|) (not included|not counted|excluded|aside)
  reactive power unchanged: >-
    (keep|keeping|hold|holding|leave|leaving) (the|its|their|) (q|reactive power) fixed, (q|reactive power) (stay|is|) fixed
  what losses: where (do|does|will|would) the loss (end up|land|settle)
  lowest angle: most lagging angle
  highest angle: most leading angle
  rated voltage kv: (nominal|rated) kv
  rk and xk: zk, z th, zth, (source|driving point) impedance, (short circuit|thevenin|fault loop) impedance
  hosting capacity load: how much (extra|more|additional|new) load can
  hosting capacity: >-
    how much (extra|more|additional|new|) (pv|solar|generation) can,
    (maximum|max|largest|biggest) (solar|pv|wind|dg|generation) (capacity|size|) (i|we|that|) can (be|) (connect|connected|install|installed|add|added)
  without: w / o, minus, sans, deprived of, stripped of, in the absence of
  no q limits: w / o (q|reactive) limit
  length above: longer than
  length below: shorter than
  worst voltage: (hurt|harm|depress) (the|) voltage (the|) most
  generator lowest: (generator|gen|unit) (absorb|is absorbing) the most
  compare out: with and without
  secure n 1: (meet|satisfy|pass|comply with) (the|) n 1 (criterion|)
  highest active power limit: upper (mw|p|active power) limit
  lowest active power limit: lower (mw|p|active power) limit
  is any: (do|will|would|can|could) any, is either
  is all: (do|will|would|can) all
  if any: should any, in case any
  if the: should the
  bus: (one|single) bus
  length: how long
  loading: >-
    how (heavily|highly|) loaded, how (stressed|close|busy|full), of (its|their|the|) (thermal|) (rating|capacity|ampacity), how hard,
    thermal loading
  restoration with no tie: (cannot|can not) be (restored|resupplied), unrestorable, not restorable
  lowest loading: idlest, (least|lowest) (used|busy|stressed), emptiest, most underused, most underutilised, most underutilized
  voltage and angle: >-
    magnitude (and|&|/) (the|) (angle|phase|phase angle), (complex voltage|voltage phasor|phasor), voltage magnitude (and|&|/) phase,
    mag (and|/) ang
  losses above: (lose|loses|losing|burn|burns|dissipate|dissipates) (more than|over|above)
  losses below: (lose|loses|losing|burn|burns|dissipate|dissipates) (less than|under|below)
  lower voltage: (hurt|hurts) the voltage more
  2 step: (two|2) (tap|position|tap position)
  3 step: (three|3) (tap|position|tap position)
  by 50 %: by (a|one) half
  up by 50 %: (up|rise|rises|grow|grows|increase|increases|increased) by half, half as much again, half again
  to 0 mw: to (nothing|nil)
  by 5 %: by (a|one) twentieth
  to 25 %: to (a|one) quarter
  to 75 %: to three quarter
  2 times: twofold, two fold
  3 times: threefold, three fold, treble
  how much lower: how far (does|do|will|would) (it|they) (fall|drop)
  which outage: which (n 1|single) (case|event|scenario)
  is it converged: (does|will|would) it (solve|work out|find a solution)
  active power loss: p loss, ploss, joule loss, heat loss, technical loss
  reactive power loss: qloss
  slack reactive power: q slack, qslack, (reactive|var|reactive power) import
  total load: system (load|demand), p load, pload, peak (demand|load)
  open it: reopen (it|that), re open (it|that)
  n 1 of: screen
  its to end: its to bus
  its from end: its from bus
  from end of: (beginning|start) of the, (the|) from bus of
  to end of: the to bus of
  generator: non slack (generator|gen|machine|unit)
  to position: on position, at position
  active power unchanged: (leave|leaving|keep|keeping) (the|) (mw|p) (alone|as it is|as is)
  worst: worse
  highest: maximise, maximize, maximises, maximizes, dominate
  shortest path: (over|through|with|using|across|via) as few (branch|line|hop) as possible
  66.666667 %: two third
  75 %: three quarter
