# class -> meaning -> phrases, separated by commas. docs/questions.md explains the classes.
#
# The longest phrase wins. Letter case, hyphens, underscores and plurals do not
# matter, and an unlisted -ed, -ing or -ly form counts as its stem. (a|b) is
# either word, and (a|) makes one optional.

method:
  ac: ac, alternating current, full ac, newton raphson, newton, nr, a . c, nonlinear, non linear
  dc: dc, linearised, linearized, linear (approximation|model), lossless (model|approximation), d c, d . c, linear dc

option:
  q_limits: >-
    (enforce|enforcing|respect|respecting|apply|applying|consider|considering|honour|honor|include|including) (the|) (generator|gen|) (q|reactive|reactive power|var|mvar) limit,
    (generator|gen|) (q|reactive|reactive power|var|mvar) limit (enforced|on|enabled|respected|applied|active|considered|enforcement|are enforced|switched on|turned on),
    with (generator|gen|) (q|reactive|reactive power|var) limit (enforced|on|enabled|respected|applied|), enforce q lim (= true|), qlim,
    pv pq switching, pv / pq switching, q limit enforcement,
    (enforce|enforcing|respect|respecting|observe|observing|obey|obeying|honouring|honoring|impose|imposing|activate|enable|turn on|switch on) (the|) (generator|gen|machine|) (q|reactive|reactive power|var|mvar|reactive capability) (limit|constraint|capability limit|bound),
    (generator|gen|) (q|reactive|reactive power|var|mvar) (limit|constraint) (in force|in effect|observed|honoured|honored|imposed|activated|binding|taken into account|in place|included),
    (subject to|under|within) (the|) (generator|gen) (q|reactive|reactive power|var|mvar) limit, q lim (on|enforced|), q limited,
    enforce (the|) limit,
    (generator|gen|) (q|reactive|reactive power|var|mvar|reactive capability) limit (are|is|being|were|get) (enforced|on|enabled|respected|applied|active|considered|switched on|turned on|observed|included),
    (generator|gen|) reactive capability (limit|) (respected|enforced|observed|applied), with them enforced,
    (take|taking|taken) (the|) (generator|gen|) (q|reactive|reactive power|var) limit into (account|consideration),
    (accounting|allowing) for (the|) (generator|gen|) (q|reactive|reactive power|var) limit,
    (q|reactive|reactive power|var) limit enforcement
  no_q_limits: >-
    (ignore|ignoring|without|no|without enforcing|not enforcing|neglecting) (the|) (generator|gen|) (q|reactive|reactive power|var) limit,
    (with|) (generator|gen|) (q|reactive|reactive power|var) limit (off|switched off|turned off|ignored|disabled|not enforced|are not enforced),
    enforce q lim = false
  distributed_slack: distributed slack
  power_limits: (apparent power|mva) (flow|branch|line|) limit
  flat_start: flat start
  tap_control: (automatic|auto) tap (control|changer|changing), tap control
  three_phase: three phase, 3 phase, 3 ph, 3 p, threephase, lll, l l l, 3 φ
  unbalanced: unbalanced, asymmetric, asymmetrical
  per_phase: per phase, each phase
  2ph: (two|2) (phase|ph), phase to phase, line to line, l l, ll, line line, phase phase
  1ph: (single|one|1) (phase|ph) (to|) (earth|ground|), (single|) (line|phase) to (earth|ground), slg, l g, lg, 1 φ
  2ph_earth: (two|2|double) (phase|ph|line) (to|) (earth|ground), llg, l l g, dlg
  max_case: (max|maximum) case, case = max
  min_case: (min|minimum) case, case = min
  typical_values: (typical|default|standard) (value|data|parameter|source data) (for missing data|)
  skip_islanding: >-
    (skip|skipping|ignore|ignoring|exclude|excluding|leave out|leaving out|except|without|omit|omitting) islanding (outage|case|one|contingency|),
    non islanding,
    (islanding|island|islanded) (outage|case|one|contingency|) (excluded|ignored|skipped|omitted|aside|left out|disregarded|discarded|not counted|do not count),
    no islanding (case|outage|contingency|one),
    (that|which) (keep|keeps|leave|leaves) the (network|grid|system) (connected|intact|in one piece|whole),
    (that|which) (do|does) not (island|split|isolate|disconnect) (the network|the grid|the system|anything|a bus|any bus|bus|),
    non (splitting|radial|bridge|isolating) (outage|one|line|case|contingency),
    (skip|skipping|ignore|ignoring|exclude|excluding) (the|) (radial|bridge) (line|branch|one|outage|spur),
    (skip|skipping|ignore|ignoring|exclude|excluding|no) (the|) island,
    (minus|less|bar|save) (the|any|) islanding (outage|case|one|contingency|),
    (setting|set|leaving) islanding (outage|case|one|contingency|) aside,
    (excluded|excluding|without|except|not) (those|the one|one|any) (with|that make|which make|that cause|which cause|causing|making|that create|that form) (an|) island
  constant_pf: >-
    (constant|same|fixed|unchanged) (power factor|pf), power factor (constant|unchanged|fixed),
    (keeping|holding|maintaining|preserving) (the|its|their|) (power factor|pf|cos phi) (constant|unchanged|fixed|the same|),
    (constant|same|fixed|unchanged) cos (phi|φ), (power factor|pf|cos phi) (held|kept|stays|remains) (constant|unchanged|fixed|the same),
    const (pf|power factor), pro rata, in proportion
  unity_pf: >-
    unity (power factor|pf), (pf|power factor|cos phi|cosphi) (=|of|) (1|1.0), unity, upf,
    (pf|power factor|cos phi|cos φ) (of|=|) (one|unity), purely active
  support: to (raise|support|boost|lift|improve) (the|its|) voltage, (for|as) voltage support
  ac_state: (current|present|existing) operating (point|state|condition)
  scaled: >-
    (with|including|counting|after|applying|ignoring|without|before) (the|) scaling (factor|column|) (applied|included|),
    scaling (applied|included),
    (accounting for|taking into account|allowing for|respecting|using|considering|incl) (the|their|its|) (load|) scaling (factor|column|),
    (load|) scaling (factor|column|) (applied|included|counted|considered|taken into account|accounted for),
    (after|with) (load|their|its) scaling (factor|)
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
  line: >-
    line, cable, (transmission|overhead|power|feeder) line, (line|cable|feeder) (section|segment), ln, (ac|power) line, circuit, conductor
  trafo: >-
    transformer, trafo, xfmr, xfr, (two|2) winding transformer, power transformer, tx, txr, xformer,
    (distribution|step down|step up|station|main|grid|supply|hv / mv|mv / lv) (transformer|trafo), 2 w (trafo|transformer), tfr, trf, gsu
  trafo3w: (three|3) winding (transformer|trafo), trafo 3 w
  branch: branch, network (branch|element), series element
  load: >-
    load, demand, demand point, load point, consumer, customer, data (centre|center), (ev|) charging (station|park|hub), ev charger,
    factory, heat pump, electrolyser, electrolyzer, smelter, industrial (load|plant|customer), household,
    (ev|electric vehicle) (load|charging|fast charger), fast charger, offtake, off take, consumption point,
    (residential|commercial) (customer|development), (block|spot|lumped|point|pq) load, housing (estate|development),
    (industrial|commercial|residential|large|new) (consumer|load|customer), client load
  gen: >-
    generator, gen, machine, generating unit, generator unit, (power|) plant, synchronous (generator|machine), power station, genset,
    alternator, (conventional|thermal|synchronous|pv bus) (unit|generator|plant), gas turbine, turbine, generating (station|set|plant),
    generation unit, (voltage controlled|voltage regulating) (generator|gen), producer
  sgen: >-
    sgen, static (generator|gen|generation), pv, pv (plant|system|unit|generator|generation|farm), solar (pv|plant|farm|park|generation|),
    photovoltaic, rooftop (solar|pv) (pv|), solar (array|panel), pv (array|panel|park|installation), wind generation, renewable,
    wind (farm|park|turbine|plant|power|), dg, der, distributed (generator|generation), pv (inverter|infeed|feed in|source|site|station),
    inverter, (solar|wind) (unit|generator|installation|site|station|power plant|system),
    photovoltaic (plant|system|unit|generation|generator|farm|array|installation),
    (embedded|dispersed|local|renewable) (generation|generator), dg (unit|plant), chp (unit|plant|), (biogas|biomass) (plant|unit|),
    fuel cell, wtg, static gens
  ext_grid: >-
    (slack|swing) (bus|generator|gen|machine|node|unit|), reference (bus|machine|generator), (external|ext|upstream) (grid|network),
    extgrid, grid connection, the (main|) substation,
    (utility|main|overlying|bulk) grid, grid supply (point|), gsp, slack gen, ref (bus|gen|machine|node), reference (node|unit|gen),
    balancing (generator|machine|unit|bus),
    point of (supply|common coupling), (upstream|utility|overlying) (supply|system|connection), main supply, primary substation,
    main substation, feeding substation
  source: source, infeed, grid infeed, supply point, infinite bus
  shunt: shunt, shunt (element|compensation|compensator|device|support)
  capacitor: >-
    (shunt|) capacitor (bank|), cap (bank|), capacitive (shunt|compensation) (support|), shunt cap, (shunt|) capacitors bank, capbank,
    (shunt|) cap s, capacitive (reactive power|reactive|var) (compensation|support|), (var|reactive|reactive power) (compensation|support),
    compensation bank, mscdn, msc, (battery|bank) of (condenser|capacitor), condenser
  reactor: (shunt|) reactor, inductive shunt (absorption|)
  switch: >-
    switch, (circuit|) breaker, tie (switch|breaker|), cb, disconnector, (normally|) open point, nop, sectionaliser, sectionalizer,
    isolator, (line|bus|bus bus|load break|load) switch, (bus|) coupler, recloser
  storage: storage (unit|), battery, bess
  impedance: impedance element
  motor: motor
  dcline: dc line, dcline, hvdc (line|link|)
  asymmetric_load: (asymmetric|unbalanced) load
  island: (electrical|) island, (connected|) component, subnetwork, separate part

order:
  max: >-
    highest, most positive, maximum, max, maximal, most, largest, biggest, greatest, peak, top, heaviest, most (heavily|highly), how high,
    strongest, descending, high to low, topmost, uppermost, utmost, hardest, (very|absolute|overall) (highest|maximum|max), high point,
    ceiling value, maximally, dominant
  min: >-
    lowest, minimum, min, minimal, least, smallest, weakest, cheapest, most negative, fewest, lightest, most lightly, least heavily,
    bottom, how low, ascending, low to high, tiniest, deepest, lowermost, (very|absolute|overall) (lowest|minimum|min), low point, nadir,
    trough, slimmest
  worst: >-
    worst, worst case, most (critical|severe|stressed), critical, key, poorest, how bad,
    most (problematic|dangerous|vulnerable|harmful|damaging|onerous), severest, nastiest, worst off, worst affected, hardest hit,
    most (serious|limiting|constraining|troublesome|detrimental|strained|affected), (most|greatest) (stress|strain),
    (biggest|main|worst) (offender|culprit), gravest, least favourable, least favorable, most unfavourable, most unfavorable
  listed: in that list

ordinal:
  "2": 2 nd
  "3": third, 3 rd

compare:
  gt: >-
    above, over, exceed, exceeding, in excess of, (greater|more|higher|larger|bigger) than, beyond, surpass, >,
    (go|goes|going|rise|climb) (over|above|beyond|past), past, (north|upwards|upward) of, in excess, overshoot,
    (run|runs|running|sit|sits|sitting|push|pushes|pushed|climbs|get|gets) (above|over|past|beyond), topping, exceedance of,
    strictly (above|over|greater than|more than), (heavier|worse|harder) than, cross, crosses, superior to
  gte: >-
    at least, no less than, not less than, >=, ≥, at or above, reach or exceed, (meet|meets|reaches) or exceed,
    (equal to|at) or (greater than|higher than|more than|over), (greater|higher|more) than or equal (to|), no lower than, not below, = >
  lt: >-
    below, under, (less|lower|smaller|fewer) than, beneath, <, (fall|drop|dip|sag|go|goes|falling|dropping) (below|under),
    (south|short) of, underneath, (sink|sinks|slip|slips|sit|sits|sitting|lie|lies|dips|sags|sagging) (below|under|beneath),
    strictly (below|under|less than), undershoot, (lighter|weaker) than, (fall|falls) short of, inferior to
  lte: >-
    at most, no more than, not more than, <=, ≤, at or below, (less|lower) than or equal (to|), no (higher|greater) than,
    not (above|exceeding), (equal to|at) or (less than|lower than|under), = <
  within: within, inside
  outside: >-
    outside, out of the (range|band), outwith, outside of, (stray|strays|fall|falls|lie|lies) outside (of|),
    (leave|leaves) the (band|range|window), not (within|inside|between)
  about: ±, + / -, plus or minus
  gt_after: or (more|above|higher), and above, or (over|greater|worse), and (over|up|higher)
  lt_after: or (less|below|lower), and below, or (under|fewer), and (under|lower)

action:
  "off": >-
    disconnect, disconnection, open, opened, opening, remove, removal, out, out of (service|operation), offline, off line, off,
    (switch|switched|turn|turned|shut) off, (switch|switched) out, zero out, (kick|knock|pull|drop) out, (take|taken) (down|away), kill,
    unplug, mothball, retire, get rid of, shut down, deactivate, disable, de energise, de energize, decommission, cut out, unavailable,
    not in service, in service = false, isolate, oos, knock out, delete, outaged, shed, axe, drop out, dropout,
    (switch|take|taken) offline, stop, stopped, lock out, locked out, (dismantle|demolish|scrap), withdraw from service,
    withdrawn from service, decouple, sever, unhook, (is|are|be|been) missing,
    missing, absent, gone, (de|un) commit, decommit, stand down, stood down, take off, cut from the (grid|network|system),
    in service (=|to|set to) (false|0), no longer (available|in service), reopen, re open,
    (put|placed|taken|set|switched|goes|go|went) out of (service|operation), from service, out of (commission|action|use), unavailability,
    vanish, decommissioning, remove from service, yank
  outage: >-
    double circuit (outage|trip|failure), (drop|drops|go|goes) (offline|off line), breaks down, damaged, is broken, (go|goes|went) away,
    disappear, (blow|blows) up, outage, trip, tripped, tripping, fail, failed, failure, lose, losing, lost, loses, goes down, fallen out,
    (fall|falls) out, (went|going) down, (trip|trips|tripped|tripping) (out|off), forced out, malfunction, (burn|burns|burnt|burned) out,
    knocked out, lost to, (die|dies|died), defect, breakdown of
  "on": >-
    close, closed, closing, shut, energize, reclose, reconnect, restore, re energise, re energize, energise, back in (service|),
    back (on|online), into service, (switch|switched|turn|turned) on, switched in, in service = true,
    (bring|brought|bringing) (online|on line), activate, reactivate, reinstate, recommission, commission, into operation,
    back in operation, return to service, returned to service, (switch|turn) back on, cut in, reenergise,
    reenergize, (normally|) closed up
  set: >-
    ramp, stick, dial, tweak, alter, force, pin, at (its|their|) (max|maximum|full|min|minimum) (output|production|infeed), flat out,
    reconductor, rerate, re rate, set, setting, regulate, adjust, move, put, fix, modify, update, redispatched, hold, retune, tune,
    reschedule, respecify, override, overwrite, peg, clamp, nudge, bump to, redefine, edit, amend, revise, dispatched (to|at),
    reassign, command, corrected to
  up: >-
    increase, increased, raise, raised, rise, up, grow, growth, boost, higher, more, lift, bump, uplift, ramp up, greater, heavier, larger,
    bigger, above (normal|nominal|base), (shoot|shoots|shot|went|creep|creeps) up, spike, uprate, upsize,
    (crank|bump|push|turn|dial|jack) up, surge, jump, climb, lengthen, extend, enlarge, expand, inflate, augment, amplify, elevate,
    escalate, hike, swell, step up, scale up,
    (tick|ticks|edge|edges|pump|kick|notch|nudge|mark) up, upward, rose, risen,
    grew, grown, gain, gained, uptick, increment, upgrade, stronger, (pick|picks) up by, upped, upping, (more|much) high, longer,
    further increase
  down: >-
    decrease, decreased, reduce, reduced, reduction, lower, lowered, down, cut, drop, dropped, fall, curtail, less, decline, shrink,
    derate, lighter, smaller, below (normal|nominal|base), back off, backed off, back down, (ramp|turn|dial|throttle|scale) back,
    (ramp|turn|dial) down, throttle, trim, slash, downsize, shorten, diminish, lessen, deflate, dwindle, ease, ease off, relax, dip, sag,
    sink, slump, step down, scale down,
    (bring|brought|knock|wind|mark|nudge|pull|tone|come|comes) down, downward, fell, fallen, shrank, shrunk, shave, cut back, cutback,
    curtailment, decrement, downgrade, de rate, weaker, pare, dial it back, shorter
  scale: scale, scaled, multiply, multiplied, rescale, scaled up by a factor, mult
  double: double, doubled, twice
  triple: triple, tripled
  halve: halve, halved, (in|by|to) half
  add: >-
    add, added, adding, addition, install, introduce, insert, place, attach, create, build, extra, additional, inject, hook up, plug in,
    include a, include an, sited, mount, erect, deploy, tack on, slap, throw in, bolt on, hook, tie in, wire in, plug, integrate,
    integration, installation, placement, fitted, retrofit, append, equip with, bring in, put in, incorporate, tack, affix
  reinforce: reinforce, strengthen

unit:
  MW: mw, megawatt, mega watt
  kW: kw, kilowatt, kilo watt
  GW: gw, gigawatt
  W: w, watt
  Mvar: mvar, megavar, mvars, mega var, mvar s
  kvar: kvar, kilovar
  MVA: mva, megavolt ampere, mega volt ampere
  kVA: kva
  MWh: mwh
  kWh: kwh
  kV: kv, kilovolt, kilo volt
  V: volt
  kA: ka, kiloamp, kiloampere, kilo (amp|ampere)
  A: amp, ampere
  p.u.: pu, per unit, p . u, p / u
  percent: "%, percent, per cent, percentage, pct, percentage point, percent point, % point, pp"
  rad: rad, radian
  Hz: hz, hertz
  degree: degree, deg, °, ° c, degree (c|celsius)
  km: km, kilometre, kilometer, kms
  m: m, metre, meter
  ohm/km: (ohm|ω) (/|per) (km|kilometre|kilometer)
  nF/km: nf (/|per) km, nf
  ohm: ohm, ω
  s: s, second, sec
  ms: ms, millisecond
  times: times, ×, *, fold, factor
  step: step, notch, (tap|) notches, tap step
  hop: hop

ask:
  which: >-
    which, where, list, identify, locate, enumerate, who, pinpoint, single out, pick out, call out, itemise, itemize, whereabouts,
    which one
  count: >-
    how many, (quantity|tally) of, number of, no of, count, tally, head count, headcount, how many of, num, nb of, no . of, nr of, nr . of
  amount: how much, how (large|small|great)
  total: >-
    total, sum, overall, combined, aggregate, altogether, in all, system wide, grand total, summed, cumulative, aggregated, collective,
    collectively, in aggregate, network wide, grid wide, systemwide, tot, all told, added (up|together), lumped together, totalled,
    totaled, totalling, totaling, taken together
  mean: average, mean, avg
  whether: >-
    whether (or not|), is it true, yes or no, yes / no, y / n, true or false, (am i right|is it right|is it correct|is it the case) that
  any: any, anything, anywhere, either, either one, something, anyone, anybody
  all: all, every, everything, both, entire, whole, everywhere, everybody, everyone
  each: >-
    each, in turn, one (at a time|by one), individually, separately, single, any one, per, profile, on (their|its) own,
    by (themselves|itself), one after (the other|another), in sequence, sequentially, successively, (line|one) by line, bus by bus,
    in isolation, singly, independently, turn by turn, consecutively, breakdown, broken down, one at time
  rank: >-
    rank, ranked, ranking, sort, sorted, order, ordered, ordering, league table, leaderboard, prioritise, prioritize, arrange, arranged
  first: first
  change: >-
    change, changed, difference, differ, variation, vary, delta, impact, effect, affect, improve, improvement, saved, saving,
    absolute (difference|change), knock on (effect|impact), save, deviation from (the|) base (case|), discrepancy, gap, respond, react,
    swing in, Δ, net change, incremental, consequence, influence, repercussion, penalty, (differ|differs) by
  compare: >-
    what (happens|will happen|would happen) to, compare, compared, comparison, before and after, before / after, versus, vs, vs ., than, against,
    relative to, contrast, contrasted, as opposed to, stack up, (old|previous) and new, (pre|before) (and|/|vs|versus) (post|after),
    with respect to the base (case|), in comparison (to|with), wrt, w . r . t
  index: >-
    index, indice, idx, id, identifier, number, numbered, no ., nr ., №, indexes, indexed,
    (table|row|element|pandapower|dataframe|zero based|0 based) (index|indice), ix, idx ., ind, by (index|indice) number,
    (index|id) (number|no)
  name: name, named, called, labelled, labeled, titled, known as, designated, designation, tagged, (go|goes) by
  limit: >-
    limit, threshold, bound, constraint, criterion, band, range, allowed, permitted, permissible, cap of, tolerance,
    envelope, window, corridor, cutoff, cut off value, criteria, allowable, admissible, tolerable, permit, allow, (only|planning) rule
  with_slack: >-
    (including|counting|incl|plus|include|inclusive of) (the|) (slack|swing|external grid) (bus|generator|machine|unit|), slack included,
    incl . (the|) (slack|swing) (bus|generator|machine|unit|)
  share_of_load: (as|in|) (a|) (percentage|percent|share|fraction|%) of (the|) (total|) (load|demand)
  share_of_generation: (as|in|) (a|) (percentage|percent|share|fraction|%) of (the|) (total|) generation
  why: why
  details: >-
    detail, data, parameter, information, info, describe, overview, summary, summarise, summarize, how big, inventory, rundown, run down,
    characteristic, specs, specification, data sheet, datasheet, makeup, composition
  help: >-
    what can you do, what can i ask, what (analysis|analyses|study|question|capability) (can|do) you, what do you support, help,
    your capability, what are you able to do
  edits: >-
    (what|which) (edit|change|modification) (have|did) (i|we|you) (made|make|applied|apply|done), what (have|did) (i|we|you) (changed|change|edited|edit|modified|modify),
    (what|which) (edit|change|modification) (are|is) (in place|active|applied|in effect), (list|show) (me|) (all|) (the|my|our|) (edit|modification),
    (list|show) (me|) (all|) (my|our) change, (list|show|what are) (me|) (all|) (the|) (edit|change|modification) (made|) so far, what are (my|our|the) edit, edit history,
    what (i|we) (have|) (changed|edited|modified)
  networks: >-
    (which|what) (network|case|grid|model|test case|test system) (are available|do you have|can you open|can i use|are there|do you know|do you support|are registered),
    list (the|all|) (available|registered|) (network|test case|model), available (network|case|model)

state:
  loops: (independent|) loop, mesh
  discharging: discharging, discharge
  charging: charging, charge
  in_service: in service, in operation, online, on line status, operational, in use, (are|is) running, switched into service
  unsupplied: >-
    unsupplied, unserved, (lose|loses|lost|losing|without|no|loss of|out of|cut off from) (supply|power supply),
    (lose|loses|without) power, not (supplied|served|energised|energized), in the dark, (lose|loses|without|no) electricity, off supply,
    unpowered, unfed, de energised, de energized, cut off, blacked out, (go|goes) dark, isolated, dead, stranded, interrupted,
    (lose|loses|lost|losing) (their|its|the) (supply|power|feed|connection|source),
    (without|no) (a|any|) (supply|feed|source|power supply), dark, unenergised, unenergized, deenergised, deenergized, not (fed|powered),
    (disconnected|isolated|separated|cut off|islanded) from the (slack|grid|source|supply|rest|main grid|external grid|substation),
    marooned, orphaned, no longer (supplied|served|fed|energised|energized), unreachable, blackout, (off|without) (the|) grid supply,
    (out of|lacking) power, (without|no) (tension|feeding|voltage supply), (with|have|has) no (power|supply), not delivered, interruption
  supplied: >-
    supplied, energised, energized, served, (have|has) supply, powered, (have|has) power, (remain|stay|still) (fed|live), with supply,
    keep (their|its) supply
  islanding: >-
    islanding, islanded, (split|splitting) (the|) (network|grid|system|), (cause|create|causing|form) (an|) island,
    island (a|any|some|) bus, that island, island (part|anything),
    (break|breaks|breaking|tear|tears|divide|divides|fragment|fragments|separate|separates|partition|partitions|disconnect|disconnects|island|islands) (up|) the (network|grid|system) (apart|in two|up|),
    (split|splits) (off|apart|up|in two), (system|network|grid) (split|splitting|separation), (lead|leads|leading) to (an|) island,
    (result|results|resulting) in (an|) island, island (off|) (a|any|some|) part of the (network|grid|system),
    (isolate|isolates|isolating|strand|strands|disconnect|disconnects) (a|any|some|at least one|one or more) (bus|node),
    (isolate|isolates|isolating|disconnect|disconnects|cut off|cuts off) (a|any|some|) part of the (network|grid|system), bus isolation,
    island (something|bus|node), (make|makes|making|produce|produces|create|creates|form|forms|cause|causes) (an|any|) island,
    (island|islands|disconnect|disconnects|isolate|isolates|strand|strands|cut off|cuts off) (something|anything),
    (cut|cuts|cutting) off (a|any|some) (bus|node), separation of the (grid|network|system), (split|splits) it
  overloaded: >-
    overload, overloaded, overloading, congested, congestion, thermal violation,
    (over|above|beyond|exceed) (their|its) (thermal|) (rating|capacity), thermal (issue|problem|overload), thermally overloaded,
    overstressed, (over|above|beyond|exceed) (their|its) nameplate (rating|), past (their|its|the) (thermal|) (rating|capacity),
    past (their|its|the) thermal limit, overburdened, overtaxed, over capacity,
    (over|above|beyond|past|exceed|exceeding) (the|) (thermal|) (rating|ampacity),
    (over|above|beyond|past|exceed) (their|its|the) (ampacity|rated current|current rating|rated capacity|rated power|thermal limit|current limit),
    in overload, overheated, overheating, (loading|line|branch) violation, over loaded, over load
  undervoltage: undervoltage, under voltage, low voltage, (voltage|) too low
  overvoltage: overvoltage, over voltage, high voltage, (voltage|) too high
  violated: >-
    out of (spec|tolerance|band), non compliant, infringement, exceedance, abnormal, abnormality, violation, violate, violated, violating,
    breach, (out of|outside|beyond|exceed|over) (the|their|its|) (limit|bound), out of range, past (their|its|the) limit, noncompliant,
    non compliance, offending, infringe, infringing, contravene, transgress, (out of|off) limit, excursion, in breach, unacceptable,
    inadmissible, (leave|leaves|leaving) (the|their|its) (allowed|permitted|permissible) (band|range), break it,
    (break|breaks|breaking) (the|that|this|their|its) (limit|rule|criterion|threshold),
    (do|does) not (respect|comply with|meet|satisfy) (it|that|this|them)
  risk: risk
  secure: >-
    secure, safe, (within|inside) (the|their|its|) (limit|bound), ok, acceptable, withstand, survive, handle, tolerate, cope with,
    ride through, healthy, in spec, within spec, compliant, in band, in range, within (the|their|its|) tolerance, all clear,
    (hold|holds) up, adequate, robust, comply, complies, fulfilled, satisfied, (is|are) met
  converged: >-
    converge, converged, convergence, solvable, feasible, has a solution, (solve|converge) (ok|okay|fine|successfully|properly|cleanly),
    find a solution, (still|even) solve, (reach|reaches|find|finds) (a|) (solution|convergence), convergent, (solve|solves) at all,
    (have|get) a solution
  diverged: diverge, diverged, (not|fail to|non) (converge|converged|convergent)
  radial: radial
  meshed: meshed

relation:
  connect: >-
    connect, connected, connecting, connection, link, linked, join, attached, incident, tied, located, sit, terminate, touch,
    (hang|hanging) (off|on), hooked (up|) to, wired to, in one piece, all in one piece, interconnected, tying, tie together,
    span, spanning, interconnect, couple together, coupled, bridge between, hooked (up|into|onto), (branch|branches|branching) off,
    radiate, emanate, originate, (meet|meets|meeting) at, (run|runs|running) (into|out of), plugged into, (land|lands) (on|at), abut,
    wired, situated, reside, (live|lives) (on|at), adjoin, adjoining, hang, hanging, hung, (tap|taps|tapped) (into|off),
    (come|comes|coming) (into|off), going into, tie (together|the)
  ends: >-
    end, endpoint, end point, terminal, (from|from bus) (/|and|) to (bus|), hv (/|and) lv (side|) bus, end bus, two end, extremity,
    (start|starting|origin|sending) (and|/) (end|ending|finish|destination|receiving) (bus|node|), (terminal|terminating) (bus|node),
    either end, both end, termini, (hv|high voltage|primary) (side|) (bus|) (and|/) (lv|low voltage|secondary) (side|) (bus|node),
    from bus and (the|its|) to bus, (from|sending) (end|side) (bus|) and (to|receiving) (end|side) bus,
    (start|starts|begin|begins) and (end|ends|finish|finishes), f bus (and|/) t bus
  neighbours: >-
    neighbour, neighbor, neighbouring, neighboring, adjacent, next to, (one|1|a single) (branch|line|step) (away|from), next door to,
    bordering, (first|immediate|nearest|direct) (neighbour|neighbor), adjacency, neighbourhood, neighborhood
  path: >-
    path, shortest way, route, shortest (path|route), pathway, (bus|node) sequence, (sequence|chain) of (bus|node), itinerary, trace, walk, traverse,
    (pass|passes|go|goes|passing) through to get, min hop (path|route), (supply|feeding) (path|route)
  distance: >-
    distance, how far, line km, (route|path) length, (cable|line|conductor|circuit) (distance|kilometre|kilometer), far apart, route km,
    (cable|circuit) km
  feeds: feed, feeding, fed, supply, supplying, through, via, behind

side:
  from: >-
    (from|sending) (end|side|terminal), from bus end, from bus side, (start|starting|origin|source|near) (end|side), head end, sending,
    from end side
  to: >-
    (to|receiving|far|remote) (end|side|terminal), to bus (side|end), (destination|load|other|opposite|tail|downstream) end, receiving,
    arriving
  hv: (hv|high voltage|primary) (side|end|winding|terminal), hv, primary, high side, h v side, ht side
  lv: (lv|low voltage|secondary) (side|end|winding|terminal), lv, secondary, lt side

phase:
  phase: phase

letter:
  a: a
  b: b
  c: c

link:
  and: >-
    and, plus, &, as well as, /, along with, together with, or, alongside, in addition to, besides that, and also, coupled with,
    combined with
  comma: but, while, whereas, although, yet still, whilst
  then: >-
    then, next, afterward, subsequently, after that, after completing that, once that is done, once you have that, finally, lastly,
    follow up, followed by, thereafter, after which, following this, having done (so|that|this), once done, second of all, secondly,
    thirdly, after this, in a second step, as a (next|second|final) step, after that is done
  when: >-
    when, after, once, upon, following, assuming, assume, suppose, supposing, provided, given that, what if, imagine, due to, because of,
    as a result of, caused by, in the event of, in case of, in the (scenario|case|situation) (where|that|in which),
    for the (scenario|case|situation) (where|that|in which), on the assumption that, under the assumption that, presuming, presume,
    say that, let us say, pretend, picture this, subsequent to, as soon as, in response to, resulting from, arising from, owing to,
    thanks to, consequent upon, in the wake of, on condition that, in a (scenario|case|situation|world) (where|that|in which),
    in case (we|i|you|that), the case where
  with: with, w /, having
  unless: unless
  if: if, whenever, in the event that, as long as, on the condition that, so long as, providing
  if_so: >-
    if so, if yes, if (that|this|it) is (true|the case|so), if it (does|is), if (there|they) (is|are|do) so, if they (do|are),
    in (that|which) case
  else: otherwise, else, if not

prep:
  to: to, into, onto, =, become, equal, equal to, to position, until, till, to the level of, to a value of, to a level of, →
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
  same: >-
    same, likewise, as before, what about, how about, repeat, ditto, similarly,
    same (thing|again|question|study|exercise|check|calculation|analysis|fault|fault type|type of fault), the equivalent for,
    how about for, identical
  cases: (both|either|each of the two|these two|those two) (operating|load|) (case|scenario)
  connection: where it was added
  other: other, everything else, all else, remaining, rest of
  keep: >-
    on top of (that|this|it), in addition, additionally, still, furthermore, moreover, on top,
    (keep|keeping|retain|retaining|leave|leaving) (that|this|those|these) (change|edit|outage|) (in place|),
    with (that|this|those) (change|edit|) (still|) in place, building on (that|this), from there on, cumulatively,
    in (that|this) (state|condition|scenario|situation|configuration), further,
    (retaining|keeping|with) that (increase|decrease|reduction|growth|change|outage|addition)
  instead: instead, i meant, in its place, in place of (that|it), alternatively, correction
  undo: >-
    undo (that|this|it|) (the last|last|) (change|edit|step|), revert (that|this|it|the last change|), roll (that|it|) back,
    take that back, cancel that, go back one step, scratch that, forget that,
    undo (the|my) (last|previous|latest) (one|modification|action),
    (revert|reverse|retract|cancel|scrap|drop|discard|remove) (the|that|my|this) (last|previous|latest|) (change|edit|modification),
    step back, go back, reverse (that|it), (change|set) it back, rewind
  reset: >-
    (back|return|revert|reset) to (the|) (original|base|initial|unmodified|intact) (case|network|model|state|system|grid|), reset,
    start (over|again|afresh), (undo|discard|clear|revert) (all|everything) (the|) (change|edit|),
    (back|return|revert|reset|go back|switch back) to (the|) (base|basecase|baseline|original|normal|square one|default|start|beginning),
    (restore|reload|reopen) the (original|base|unmodified|initial|intact) (case|network|model|state|system|grid|data|),
    (drop|remove|forget|cancel|scrap|wipe|ditch) (all|all of) (the|my|those|these|our|) (change|edit|modification),
    (undo|discard|clear|revert|reset) (all|all of) (my|those|these|our|that) (change|edit|modification|), from scratch, clean slate,
    fresh start, (put|set) everything back, (put|bring) (it|them) all back,
    (without|ignoring) (any of|) (the|my|those|these|any) (change|edit|modification),
    (revert|return|go back|back) to the (original|base|initial|unmodified) (data|value|setting|configuration|condition),
    (scrap|forget|undo|cancel|drop) all (that|this|of that)
  base: >-
    base, base case, basecase, baseline, original, originally, intact, unmodified, normal (state|operation|condition|configuration), n 0,
    untouched (case|network|grid|system|model), unaltered, unedited, pristine,
    (pre|before the) (outage|contingency|fault) (state|case|value|), reference case, status quo, as built, business as usual,
    (healthy|undisturbed|unchanged) (case|network|grid|system|state),
    (base|original) (scenario|state|condition|network|system|grid|model)
  before: before, previously, previous, earlier, formerly, prior, former, a moment ago, last time

negation:
  not: not, no, never, none, nothing, neither, nor, cannot
  without: without
  except: >-
    except, excluding, exclude, other than, apart from, aside from, besides, ignoring, ignore, skipping, skip, leaving out, omitting,
    not counting, disregarding, barring, save for, with the exception of, exclusive of, excl, excl ., discounting, neglecting,
    (leave|left) out, setting aside, (not|without) including, omit, disregard, discard, filter out, filtering out,
    (do|does) not (count|include|consider) the, do not (include|consider)
  unchanged: >-
    unchanged, constant, (stay|remain|stays) the same, as is, untouched, (held|kept) fixed, alone as it is,
    (stay|stays|remain|remains|left|kept|held) (as|at) (they are|it is|before|is), (stay|stays) put, frozen
  except_after: >-
    excluded, ignored, skipped, omitted, disregarded, discarded, (do|does) not count, not counted, set aside, neglected, excepted, aside,
    to one side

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
  "12": twelve, (a|) dozen
  "15": fifteen
  "20": twenty
  "11": eleven
  "13": thirteen
  "14": fourteen
  "16": sixteen
  "17": seventeen
  "18": eighteen
  "19": nineteen
  "25": twenty five
  "30": thirty
  "40": forty
  "50": fifty
  "60": sixty
  "70": seventy
  "75": seventy five
  "80": eighty
  "90": ninety
  "100": (one|a) hundred
