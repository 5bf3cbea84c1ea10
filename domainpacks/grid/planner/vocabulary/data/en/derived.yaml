# The words for values that are worked out from others. words.yaml and rewrites.yaml explain the forms.

ask:
  median: median
  spread: spread
  share: share, fraction, proportion
  share_of_whole: >-
    as (a|) (percentage|percent|share|fraction|proportion|%) of (the|) (total|overall|system|all) (active|) loss,
    as (a|) (percentage|percent|share|fraction|proportion|%) of (the|) (total|whole)
  direction: >-
    (which|what) (way|direction), direction,
    (produce|producing|generating|supplying|injecting|delivering) or (absorb|absorbing|consume|consuming|drawing),
    (absorb|absorbing|consume|consuming|drawing) or (produce|producing|generating|supplying|injecting|delivering),
    (importing|import) or (exporting|export), (exporting|export) or (importing|import)

contest:
  difference: net of, subtract

kind:
  line: underground (cable|line), overhead, ohl, overhead (conductor|circuit|section)
  trafo3w: (three|3) winding (one|unit|)

relation:
  farthest: farthest, furthest, most (remote|distant), remotest

state:
  dead_end: dead end, leaf, degree (one|1), (only|just|exactly) (one|1|a single) (neighbour|neighbor), stub, pendant
  at_limit: (at|on|hit|hitting|reach|reached|against) (its|their|a) limit, saturated
  at_max: (at|on|hit|hitting|reach|reached) (its|their|the) upper (limit|bound), maxed out
  at_min: (at|on|hit|hitting|reach|reached) (its|their|the) lower (limit|bound)
  above_max: (above|exceed|exceeding|over|beyond|past) (its|their) upper (limit|bound)
  below_min: (below|under) (its|their) lower (limit|bound)

unknown:
  unknown: >-
    standard deviation, spreading, spread (evenly|equally|over|across the bus), frequency (nadir|drop|deviation),
    in the (most|greatest number of|largest number of) (contingency|outage|case|scenario), most (often|frequently), newly (overloaded|violated), cost per (mwh|kwh)

rewrite:
  overvoltage: (exceed|exceeding|above|over|beyond) (its|their) (own|) (upper|maximum|max) voltage limit
  undervoltage: (below|under) (its|their) (own|) (lower|minimum|min) voltage limit
  angle difference across: angle across
  slack active power below 0 mw: power (flowing|fed|being fed|exported) back (into|to) the (upstream|external|) grid
  mean connectivity of: (average|mean) (node|bus|nodal|) degree (of|)
  lowest voltage margin: (closest|nearest) to (its|their|a|the) voltage limit
  lowest voltage footroom: (closest|nearest) to (its|their|the) (lower|minimum) voltage limit
  lowest voltage headroom: (closest|nearest) to (its|their|the) (upper|maximum) voltage limit
  path: (in|on|part of) the same (island|component), connected to each other, reachable from each other
  details of: open or closed, closed or open
  in parallel: double circuit (line|), parallel pair
  active power of: how much (is|) (flowing|flows|passing|passes|going|goes) (through|over|along)
  spread of: how wide is the (spread|range|gap) (of|in|)
  reactive power at its limit: >-
    (at|on|hit|hitting|reach|reached|against) (its|their|a) (q|reactive|reactive power|var|mvar) limit,
    (run|runs|ran|running) out of (var|reactive power|reactive range)
  active power at its limit: (at|on|hit|hitting|reach|reached|against) (its|their|a) (p|active power|mw|output) limit
  reactive power at its upper limit: (at|hit|hitting|reach|reached) (its|their) qmax, (are|is|sit|run) at qmax
  reactive power at its lower limit: (at|hit|hitting|reach|reached) (its|their) qmin, (are|is|sit|run) at qmin
  active power at its upper limit: (hit|hitting|reach|reached) (its|their) pmax, (are|is|sit|run|dispatched) at (its|their|) pmax
  active power at its lower limit: (hit|hitting|reach|reached) (its|their) pmin, (are|is|sit|run|dispatched) at (its|their|) pmin
  reactive power above its upper limit: (above|exceed|exceeding|over|beyond|past) (its|their|) qmax
  reactive power below its lower limit: (below|under) (its|their|) qmin
  active power above its upper limit: (above|exceed|exceeding|over|beyond|past) (its|their|) pmax
  active power below its lower limit: (below|under) (its|their|) pmin
  reactive power violated: >-
    (beyond|outside|exceed|exceeding|over|past|out of|violate|violating|breach|breaching) (its|their|the|) (q|reactive|reactive power|var|mvar) (limit|range|capability),
    (q|reactive|reactive power|var) limit violation
  active power violated: (beyond|outside|exceed|exceeding|over|past|out of|violate|violating) (its|their) (p|active power|mw|output) limit
  reactive power secure: (within|inside) (its|their|the) (q|reactive|reactive power|var|mvar) (limit|range|capability)
  active power secure: (within|inside) (its|their|the) (p|active power|mw|output) limit
  reactive power below 0 mvar: underexcited, under excited
  reactive power above 0 mvar: overexcited, over excited
  flow increase most: (pick|picks|take|takes) (up|on|over) the most (flow|power|mw|extra flow|additional flow)
  highest voltage deviation: >-
    (deviate|stray|depart|differ) (the|) (most|furthest|farthest) from (nominal|rated|unity|1 pu|1.0 pu|1.0|its nominal) (voltage|value|),
    (furthest|farthest) (away|) from (nominal|rated|unity|1 pu|1.0 pu|1.0) (voltage|value|)
  lowest voltage deviation: (closest|nearest) to (nominal|unity|1 pu|1.0 pu|1.0) (voltage|value|)
  most connections: (best|most highly|most heavily|most densely|most strongly) connected
  higher loading: busier, more (heavily|highly) loaded, more stressed, (work|works) harder
  lower loading: less (heavily|highly) loaded, more lightly loaded, less stressed
  higher losses: lossier
  losses as a share of generation: >-
    (percentage|percent|share|fraction|proportion) of (the|) (total|) (generated power|power generated|generation) (is|gets|) (lost|dissipated|wasted),
    loss (percentage|ratio|rate), percentage loss, relative loss
  tap position limits: tap range, range of (the|) tap (changer|)
  outage cause islanding: (are|is a) (bridge|cut edge)
