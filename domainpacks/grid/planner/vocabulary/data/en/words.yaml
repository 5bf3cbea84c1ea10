# class -> meaning -> phrases, separated by commas. docs/questions.md explains the classes.
#
# The longest phrase wins. Letter case, hyphens, underscores and plurals do not
# matter, and an unlisted -ed, -ing or -ly form counts as its stem. (a|b) is
# either word, and (a|) makes one optional.

method:
  ac: ac, alternating current, full ac, newton raphson, newton, nr
  dc: dc, linearised, linearized

option:
  q_limits: >-
    (enforce|enforcing|respect|respecting|apply|applying|consider|considering|honour|honor|include|including) (the|) (generator|gen|) (q|reactive|reactive power|var|mvar) limit,
    (generator|gen|) (q|reactive|reactive power|var|mvar) limit (enforced|on|enabled|respected|applied|active|considered|enforcement|are enforced|switched on|turned on),
    with (generator|gen|) (q|reactive|reactive power|var) limit (enforced|on|enabled|respected|applied|), enforce q lim (= true|), qlim,
    pv pq switching, pv / pq switching
  no_q_limits: >-
    (ignore|ignoring|without|no|without enforcing|not enforcing|neglecting) (the|) (generator|gen|) (q|reactive|reactive power|var) limit,
    (with|) (generator|gen|) (q|reactive|reactive power|var) limit (off|switched off|turned off|ignored|disabled|not enforced|are not enforced),
    enforce q lim = false
  distributed_slack: distributed slack
  power_limits: (apparent power|mva) (flow|branch|line|) limit
  flat_start: flat start
  tap_control: (automatic|auto) tap (control|changer|changing), tap control
  three_phase: three phase, 3 phase, 3 ph, 3 p, threephase, lll, l l l, 3 φ
  unbalanced: unbalanced, asymmetric, asymmetrical, per phase, each phase
  2ph: (two|2) (phase|ph), phase to phase, line to line, l l, ll, line line, phase phase
  1ph: (single|one|1) (phase|ph) (to|) (earth|ground|), (single|) (line|phase) to (earth|ground), slg, l g, lg, 1 φ
  2ph_earth: (two|2|double) (phase|ph|line) (to|) (earth|ground), llg, l l g, dlg
  max_case: (max|maximum) case, case = max
  min_case: (min|minimum) case, case = min
  typical_values: (typical|default|standard) (value|data|parameter|source data) (for missing data|)
  skip_islanding: >-
    (skip|skipping|ignore|ignoring|exclude|excluding|leave out|leaving out|except|without|omit|omitting) islanding (outage|case|one|contingency|),
    non islanding
  constant_pf: (constant|same|fixed|unchanged) (power factor|pf), power factor (constant|unchanged|fixed)
  unity_pf: unity (power factor|pf), (pf|power factor|cos phi|cosphi) (=|of|) (1|1.0)
  support: to (raise|support|boost|lift|improve) (the|its|) voltage, (for|as) voltage support
  ac_state: (current|present|existing) operating (point|state|condition)
  scaled: >-
    (with|including|counting|after|applying|ignoring|without|before) (the|) scaling (factor|column|) (applied|included|),
    scaling (applied|included)
  high_load: (high|heavy|peak) load (case|scenario), high load
  high_generation: high (generation|feed in|infeed) (case|scenario|)
  ward: ward
  xward: xward, (extended|x) ward
  rei: rei
  unrestorable: with no tie
  seed: (random|) seed
  simulated: (simulated|synthetic|noisy) measurement
  boundary: boundary
  internal: internal
  no_capacitance: >-
    (no|zero|without|negligible|neglecting|ignoring|ignore|neglect) (line|shunt|) (capacitance|charging),
    (line|shunt|) (capacitance|charging) (is|) (neglected|ignored|negligible)

kind:
  bus: bus, busbar, bus bar, node, busses
  pq_bus: pq (bus|node)
  line: line, cable, (transmission|overhead|power|feeder) line
  trafo: transformer, trafo, xfmr, xfr, (two|2) winding transformer, power transformer
  trafo3w: (three|3) winding (transformer|trafo), trafo 3 w
  branch: branch
  load: >-
    load, demand, demand point, load point, consumer, customer, data (centre|center), (ev|) charging (station|park|hub), ev charger,
    factory, heat pump, electrolyser, electrolyzer, smelter, industrial (load|plant|customer)
  gen: >-
    generator, gen, machine, generating unit, generator unit, (power|) plant, synchronous (generator|machine), power station, genset,
    alternator
  sgen: >-
    sgen, static (generator|gen|generation), pv, pv (plant|system|unit|generator|generation|farm), solar (pv|plant|farm|park|generation|),
    photovoltaic, rooftop (solar|pv) (pv|), solar (array|panel), pv (array|panel|park|installation), wind generation, renewable,
    wind (farm|park|turbine|plant|power|), dg, der, distributed (generator|generation)
  ext_grid: >-
    (slack|swing) (bus|generator|gen|machine|node|unit|), reference (bus|machine|generator), (external|ext|upstream) (grid|network),
    extgrid, grid connection, the (main|) substation
  source: source, infeed, grid infeed, supply point, infinite bus
  shunt: shunt, shunt (element|compensation|compensator|device|support)
  capacitor: (shunt|) capacitor (bank|), cap (bank|), capacitive (shunt|compensation) (support|), shunt cap
  reactor: (shunt|) reactor, inductive shunt (absorption|)
  switch: switch, (circuit|) breaker, tie (switch|breaker|), cb, disconnector
  storage: storage (unit|), battery, bess
  impedance: impedance element
  motor: motor
  dcline: dc line, dcline, hvdc (line|link|)
  asymmetric_load: (asymmetric|unbalanced) load
  island: (electrical|) island, (connected|) component, subnetwork, separate part

order:
  max: >-
    highest, most positive, maximum, max, maximal, most, largest, biggest, greatest, peak, top, heaviest, most (heavily|highly), how high,
    strongest, descending, high to low
  min: >-
    lowest, minimum, min, minimal, least, smallest, weakest, cheapest, most negative, fewest, lightest, most lightly, least heavily,
    bottom, how low, ascending, low to high
  worst: >-
    worst, worst case, most (critical|severe|stressed), critical, key, poorest, how bad,
    most (problematic|dangerous|vulnerable|harmful|damaging|onerous), severest, nastiest

ordinal:
  "2": 2 nd
  "3": third, 3 rd

compare:
  gt: >-
    above, over, exceed, exceeding, in excess of, (greater|more|higher|larger|bigger) than, beyond, surpass, >,
    (go|goes|going|rise|climb) (over|above|beyond|past), past
  gte: at least, no less than, not less than, >=, ≥, at or above
  lt: below, under, (less|lower|smaller|fewer) than, beneath, <, (fall|drop|dip|sag|go|goes|falling|dropping) (below|under)
  lte: at most, no more than, not more than, <=, ≤, at or below
  within: within, inside
  outside: outside, out of the (range|band)
  about: ±, + / -, plus or minus
  gt_after: or (more|above|higher), and above
  lt_after: or (less|below|lower), and below

action:
  "off": >-
    disconnect, disconnection, open, opened, opening, remove, removal, out, out of (service|operation), offline, off line, off,
    (switch|switched|turn|turned|shut) off, (switch|switched) out, zero out, (kick|knock|pull|drop) out, (take|taken) (down|away), kill,
    unplug, mothball, retire, get rid of, shut down, deactivate, disable, de energise, de energize, decommission, cut out, unavailable,
    not in service, in service = false, isolate, oos, knock out, delete, outaged, shed
  outage: >-
    double circuit (outage|trip|failure), (drop|drops|go|goes) (offline|off line), breaks down, damaged, is broken, (go|goes|went) away,
    disappear, (blow|blows) up, outage, trip, tripped, tripping, fail, failed, failure, lose, losing, lost, loses, goes down
  "on": >-
    close, closed, closing, shut, energize, reclose, reconnect, restore, re energise, re energize, energise, back in (service|),
    back (on|online), into service, (switch|switched|turn|turned) on, switched in, in service = true
  set: >-
    ramp, stick, dial, tweak, alter, force, pin, at (its|their|) (max|maximum|full|min|minimum) (output|production|infeed), flat out,
    reconductor, rerate, re rate, set, setting, regulate, adjust, move, put, fix, modify, update, redispatched, hold
  up: >-
    increase, increased, raise, raised, rise, up, grow, growth, boost, higher, more, lift, bump, uplift, ramp up, greater, heavier, larger,
    bigger, above (normal|nominal|base), (shoot|shoots|shot|went|creep|creeps) up, spike, uprate, upsize,
    (crank|bump|push|turn|dial|jack) up, surge, jump, climb
  down: >-
    decrease, decreased, reduce, reduced, reduction, lower, lowered, down, cut, drop, dropped, fall, curtail, less, decline, shrink,
    derate, lighter, smaller, below (normal|nominal|base), back off, backed off, back down, (ramp|turn|dial|throttle|scale) back,
    (ramp|turn|dial) down, throttle, trim, slash, downsize
  scale: scale, scaled, multiply, multiplied
  double: double, doubled, twice
  triple: triple, tripled
  halve: halve, halved, (in|by|to) half
  add: >-
    add, added, adding, addition, install, introduce, insert, place, attach, create, build, extra, additional, inject, hook up, plug in,
    include a, include an
  reinforce: reinforce, strengthen

unit:
  MW: mw, megawatt
  kW: kw, kilowatt
  GW: gw, gigawatt
  W: w, watt
  Mvar: mvar, megavar, mvars
  kvar: kvar, kilovar
  MVA: mva
  kVA: kva
  MWh: mwh
  kWh: kwh
  kV: kv, kilovolt
  V: volt
  kA: ka, kiloamp, kiloampere
  A: amp, ampere
  p.u.: pu, per unit
  percent: "%, percent, per cent, percentage, pct, percentage point"
  degree: degree, deg, °, ° c, degree (c|celsius)
  km: km, kilometre, kilometer
  m: m, metre, meter
  ohm/km: (ohm|ω) (/|per) (km|kilometre|kilometer)
  nF/km: nf (/|per) km
  ohm: ohm, ω
  s: s, second, sec
  ms: ms, millisecond
  times: times, ×, *, fold, factor
  step: step, notch
  hop: hop

ask:
  which: which, where, list, identify, locate, enumerate, who
  count: how many, (quantity|tally) of, number of, no of, count
  amount: how much
  total: total, sum, overall, combined, aggregate, altogether, in all, system wide
  mean: average, mean, avg
  whether: whether (or not|), is it true
  any: any, anything, anywhere
  all: all, every, everything, both, entire, whole, everywhere
  each: >-
    each, in turn, one (at a time|by one), individually, separately, single, any one, per, profile, on (their|its) own,
    by (themselves|itself)
  rank: rank, ranked, ranking, sort, sorted, order
  first: first
  change: >-
    change, changed, difference, differ, variation, vary, delta, impact, effect, affect, improve, improvement, saved, saving,
    absolute (difference|change), knock on (effect|impact), save
  compare: >-
    what (happens|will happen|would happen) to, compare, compared, comparison, before and after, before / after, versus, vs, than, against,
    relative to
  index: index, indice, idx, id, identifier, number, numbered, no ., nr ., №
  name: name, named, called, labelled, labeled
  limit: limit, threshold, bound, constraint, criterion, band, range, allowed, permitted, permissible
  with_slack: >-
    (including|counting|incl|plus|include|inclusive of) (the|) (slack|swing|external grid) (bus|generator|machine|unit|), slack included,
    incl . (the|) (slack|swing) (bus|generator|machine|unit|)
  share_of_load: (as|in|) (a|) (percentage|percent|share|fraction|%) of (the|) (total|) (load|demand)
  share_of_generation: (as|in|) (a|) (percentage|percent|share|fraction|%) of (the|) (total|) generation
  why: why
  details: detail, data, parameter, information, info, describe, overview, summary, summarise, summarize, how big
  help: >-
    what can you do, what can i ask, what (analysis|analyses|study|question|capability) (can|do) you, what do you support, help,
    your capability, what are you able to do
  networks: >-
    (which|what) (network|case|grid|model|test case|test system) (are available|do you have|can you open|can i use|are there|do you know|do you support|are registered),
    list (the|all|) (available|registered|) (network|test case|model), available (network|case|model)

state:
  loops: (independent|) loop, mesh
  discharging: discharging, discharge
  charging: charging, charge
  in_service: in service, in operation, online, on line status, operational
  unsupplied: >-
    unsupplied, unserved, (lose|loses|lost|losing|without|no|loss of|out of|cut off from) (supply|power supply),
    (lose|loses|without) power, not (supplied|served|energised|energized), in the dark, (lose|loses|without|no) electricity, off supply,
    unpowered, unfed, de energised, de energized, cut off, blacked out, (go|goes) dark, isolated, dead, stranded, interrupted
  supplied: supplied, energised, energized, served, (have|has) supply
  islanding: >-
    islanding, islanded, (split|splitting) (the|) (network|grid|system|), (cause|create|causing|form) (an|) island,
    island (a|any|some|) bus, that island, island (part|anything)
  overloaded: >-
    overload, overloaded, overloading, congested, congestion, thermal violation,
    (over|above|beyond|exceed) (their|its) (thermal|) (rating|capacity), thermal (issue|problem|overload), thermally overloaded,
    overstressed, (over|above|beyond|exceed) (their|its) nameplate (rating|), past (their|its|the) (thermal|) (rating|capacity),
    past (their|its|the) thermal limit
  undervoltage: undervoltage, under voltage, low voltage, (voltage|) too low
  overvoltage: overvoltage, over voltage, high voltage, (voltage|) too high
  violated: >-
    out of (spec|tolerance|band), non compliant, infringement, exceedance, abnormal, abnormality, violation, violate, violated, violating,
    breach, (out of|outside|beyond|exceed|over) (the|their|its|) (limit|bound), out of range, past (their|its|the) limit
  risk: risk
  secure: >-
    secure, safe, (within|inside) (the|their|its|) (limit|bound), ok, acceptable, withstand, survive, handle, tolerate, cope with,
    ride through, healthy, in spec, within spec, compliant
  converged: >-
    converge, converged, convergence, solvable, feasible, has a solution, (solve|converge) (ok|okay|fine|successfully|properly|cleanly),
    find a solution
  diverged: diverge, diverged, (not|fail to|non) (converge|converged|convergent)
  radial: radial
  meshed: meshed

relation:
  connect: >-
    connect, connected, connecting, connection, link, linked, join, attached, incident, tied, located, sit, terminate, touch,
    (hang|hanging) (off|on), hooked (up|) to, wired to, in one piece, all in one piece, interconnected
  ends: end, endpoint, end point, terminal, (from|from bus) (/|and|) to (bus|), hv (/|and) lv (side|) bus, end bus, two end
  neighbours: neighbour, neighbor, neighbouring, neighboring, adjacent, next to
  path: path, route, shortest (path|route)
  distance: distance, how far, line km, (route|path) length
  feeds: feed, feeding, fed, supply, supplying, through, via, behind

side:
  from: (from|sending) (end|side|terminal), from bus end
  to: (to|receiving|far|remote) (end|side|terminal)
  hv: (hv|high voltage|primary) (side|end|winding|terminal), hv, primary
  lv: (lv|low voltage|secondary) (side|end|winding|terminal), lv, secondary

phase:
  phase: phase

letter:
  a: a
  b: b
  c: c

link:
  and: and, plus, &, as well as, /, along with, together with, or
  comma: but, while, whereas
  then: >-
    then, next, afterward, subsequently, after that, after completing that, once that is done, once you have that, finally, lastly,
    follow up, followed by
  when: >-
    when, after, once, upon, following, assuming, assume, suppose, supposing, provided, given that, what if, imagine, due to, because of,
    as a result of, caused by, in the event of, in case of
  with: with, w /, having
  unless: unless
  if: if, whenever, in the event that, as long as
  if_so: >-
    if so, if yes, if (that|this|it) is (true|the case|so), if it (does|is), if (there|they) (is|are|do) so, if they (do|are),
    in (that|which) case
  else: otherwise, else, if not

prep:
  to: to, into, onto, =, →, become, equal, equal to, to position
  by: by
  at: at, on, @, (held|kept|maintained) at
  in: in
  from: from
  between: between
  of: of, for
  an: an, some, several, few, couple, certain

refer:
  it: it, its, one, unit, element, there
  them: them, their, those, these
  that: that, this
  same: same, likewise, as before, what about, how about, repeat
  other: other, everything else, all else, remaining, rest of
  keep: on top of (that|this|it), in addition, additionally, still
  instead: instead, i meant
  undo: >-
    undo (that|this|it|) (the last|last|) (change|edit|step|), revert (that|this|it|the last change|), roll (that|it|) back,
    take that back, cancel that, go back one step, scratch that, forget that
  reset: >-
    (back|return|revert|reset) to (the|) (original|base|initial|unmodified|intact) (case|network|model|state|system|grid|), reset,
    start (over|again|afresh), (undo|discard|clear|revert) (all|everything) (the|) (change|edit|)
  base: >-
    base, base case, basecase, baseline, original, originally, intact, unmodified, normal (state|operation|condition|configuration), n 0
  before: before, previously, previous, earlier

negation:
  not: not, no, never, none, nothing, neither, nor, cannot
  without: without
  except: >-
    except, excluding, exclude, other than, apart from, aside from, besides, ignoring, ignore, skipping, skip, leaving out, omitting,
    not counting, disregarding
  unchanged: unchanged, constant, (stay|remain|stays) the same, as is, untouched, (held|kept) fixed, alone as it is

number:
  "0": zero
  "2": two
  "3": three
  "4": four
  "5": five
  "6": six
  "7": seven
  "8": eight
  "9": nine
  "10": ten
  "12": twelve
  "15": fifteen
  "20": twenty

# Terms that no study gives, and whose parts would read as something else.
unknown:
  term: >-
    (bus|node) (has|have|with) (the|) (most|fewest) (branch|line|connection|neighbour|neighbor),
    (bus|node) (has|have|with) (the|) (highest|largest|lowest) (node|) degree
