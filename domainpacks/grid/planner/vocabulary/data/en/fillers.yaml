# Words that never change what a study is. A word that could, and that the
# grammar has no use for, must stay unlisted: the question is then declined.

filler:
  courtesy: >-
    please, pls, plz, kindly, thank, thanks, thank you, thx, hi, hello, hey, dear, sorry, okay, alright, well, great, good, nice, cool,
    fine, sure, yes, yeah, cheers, never mind, (otherwise|else) do nothing, or not, actually, just, quick, quickly,
    simply, briefly, maybe, perhaps, really, exactly, exact, roughly, approximately, about, around, precisely, specifically, basically,
    (do not|never) forget, go ahead, make sure, be sure, if you (could|can|would|will|please|do not mind), if possible, help me, help us,
    would you mind, appreciate, appreciated, morning, btw, fyi, asap, question, wonder, curious, interested, interest
  files: (measurement|outage|contingency|profile) (from|in) (the|) file, (measurement|outage list|contingency list) file
  people: i, me, my, we, us, our, you, your, someone, they
  grammar: >-
    the, be, been, being, am, will, would, could, can, may, might, must, shall, have, had, having been, got, get, gets, getting, like,
    want, wish, need, needed, try, what, how, as, so, such, also, too, very, only, own, now, currently, present, presently, here, already,
    yet, again, anew, once (more|again), one (more|last|final) time, a (final|second|last) time, another, re, final, last, new, resulting,
    respective, respectively, corresponding, relevant, actual, available, existing, given, following that, among, amongst, across,
    throughout, during, along, within the, inside the, under (the|this|that|a|any|these|normal), regarding, concerning, toward, based,
    according, considering, considered, consider, referring, described, indicated, using, use, used, utilize, utilise, employ, together,
    simultaneously, at (once|the same time), uniformly, proportionally, equally, directly, direct, immediately, fully, full, complete,
    completely, per the, as per, itself, whose, in terms of, in order to, as well, ever, even, much, many, more detail, able, possible,
    at all, ie, eg, namely, should, series, per (km|kilometre|kilometer), one (last|final|more), how (big|large) (is it|are they),
    (is|are) then, two (run|case|scenario|state|result|study|solution), installed, nominal,
    of (the|their|its|) (nominal|base|original|base case|present|current) (value|level|), there (is|are), including, include, counting,
    included, inclusive
  verbs: >-
    let, run, ran, running, rerun, perform, execute, conduct, carry out, carrying out, carried out, carry, carrying, solve, compute, calculate,
    evaluate, assess, analyze, analyse, simulate, initiate, launch, redo, do, doing, done, make, made, take, taken, taking, took, start,
    begin, beginning, continue, proceed, conclude, finish, completing, ensure, apply, applied, obtain, work out, figure out, find out,
    (turn|turns|turned) out, come out, print out, end up, load up the, look up, look, pull up, bring, keep track, report, reporting,
    report back, give, provide, return, display, print, output the, state, note, record, capture, document, read, fetch, retrieve, extract,
    quote, estimate the, express, expressed, measure, measured, investigate, examine, inspect, review, explore, study, observe, expect,
    encounter, experience, exhibit, occur, happen, appear, reach, achieve, yield, cause, lead, result, leave, left, remain, stay, contain,
    found, seen, shown, registered, identified, go, goes, going, come, coming, operate, operating, work, enter, entering, leaving, flowing,
    pick, select, choose, keep, kept, exist, stand, seem, think, say, back, involve, belong, make up, consist, comprise, modelled, modeled,
    defined, listed, drag, dump, call, quantify, characterise, characterize, furnish, advise, inform, notify, clarify, comment, outline,
    recap, disclose, cite, announce, declare, share with me, forward, hand, offer, spit out, jot down, spell it out, map out, dig up,
    dig into, drill down, dive into, zoom in, focus, concentrate, care, mind, bear in mind, keep in mind, take into account, account for,
    appraise, gauge, judge, probe, audit, vet, survey, scrutinise, scrutinize, crunch, crank out, churn, grind, crunch the numbers, rework,
    reproduce, replicate, recreate, emulate, mimic, represent, depict, illustrate, demonstrate, prove, deduce, infer, reckon, guess,
    suspect, believe, feel, doubt, trust, claim, argue, insist, suggest, recommend, require, desire, prefer, fancy, aim, strive, succeed,
    accomplish, fulfil, fulfill, endure, witness, watch, eyeball, glance, peek, skim, browse, consult, refer, access, acquire, receive,
    accept, inherit, pop up, crop up, clock in, weigh in, stabilise, stabilize, hover, float, linger, register, fare, behave, function,
    hold true, ensue, follow, entail, imply, induce, provoke, prompt, render, drive, driven, propel, steer, channel, funnel, ferry, haul,
    shoulder, burden, impose, exert, inflict, deal, dealt, cope, sent, went, came, gave, saw, knew, told, brought, thought, sought,
    written, wrote, chosen, chose, begun, began, became, been told, heard, compile, assemble, debugging, practise, practice, rehearse,
    tackle, address, approach, embark, press on, judging, relying, rely, depend, adopt, invoke, call up, boot, spin up, initialise,
    initialize, instantiate, fish out, tease out, nail down, narrow down, hunt, hunt down, chase, home in, reply, redetermine, resimulate,
    reanalyse, reanalyze, reexamine, refresh, regenerate, feature, boast, house, exit, depart, departing, travel, travelling, traveling,
    circulate, stream, pour, throughput, (read|print|reel|list|tick) off,
    (read|write|list|spell|lay|map|plot|check|fish|tease|spit|sort|crank|point|come|comes|came|work|works|worked|bottom|bottoms|top|tops|level|levels|pan|pans|play|plays|shake|shakes) out,
    (jot|note|nail|pin|narrow|track|drill|settle|settles|boil|boils) down,
    (dig|show|shows|pop|crop|call|fire|spin|write|draw|ended|look|looked|makes|made) up, (kick|start) things off,
    (kick|start|finish|cap|round|top) (it|) off (with|by), give it (another|a|one more) (go|try|run|shot|spin), modification, adjustment,
    alteration
  more verbs: >-
    supply me, send, write, write down, spell out, mention, name me, point out, walk me through, work through, go through, run through,
    look at, look for, look into, search, seek, grab, dig out, pull, get back, sanity check, approximation, prospective, i 2 r,
    (supplied|served|fed) by, (highest|worst|largest|lowest) first, in (descending|ascending) order, confirming, derive, establish,
    ascertain, discover, learn, understand, gather, collect, monitor, track, log, tabulate, view, indicate, specify, reveal, highlight,
    flag, spot, detect, notice, recognise, recognize, interpret, mean to, recompute, recalculate, resolve, reevaluate, reassess, recheck,
    retry, rerunning, kick off, fire, trigger, undertake, implement, process, commence, wrap up, end by, finalize, finalise, prepare,
    set up, get started, attempt, test out, act, sit at, settle, land, arrive, come to, amount to, add up, sum up, tend, turn, stand at,
    lie, rest, persist, prevail, emerge, arise, present in, possess, sustain, suffer, bear, undergo, face, incur, transport, transmit,
    convey, pass, push, pull in, provide for, cover, meet, serve, make up for, take in, pick up, picks up, output by, schedule, assign,
    configure, contained, equip, recorded, stored, ship, publish, known, so called, obtained, attained, attain, hit
  asides: >-
    post fault, reconfigure, validate, my own code, write up, lab, normal, to (its|their) (limit|rating), think of, thinking of, heavily,
    highly, across the board, (for|due to|under) (maintenance|repair|work), maintenance, planned, scheduled for, forced, unplanned, sudden,
    suddenly, temporary, temporarily, permanently, separate, plot, chart, graph, sketch, visualise, visualize,
    to (compensate|make up for it|cover it|balance it),
    (my|our) own (newton raphson|power flow|load flow|) (code|solver|implementation) (against|), wise, alone, entirely, solely, purely,
    merely, assumption, simultaneous, concurrently, overnight, ballpark, obviously, essentially, effectively, successfully,
    properly, happy, sorted out, asking, wanted, gonna, wanna, gimme, lemme, tia, ty,
    (to|for) (size|sizing|select|selecting|choose|choosing|rate|specify) (a|the|our|my|) (breaker|switchgear|equipment|fuse), a lot, lot,
    advance, in advance, regard, best, sincerely, afternoon, evening, urgent, urgently, soon, busy, trouble, bother, favour, favor, paper,
    thesis, class, lecture, assignment, exam, meeting, presentation, slide, client, supervisor, manager, professor, utility, company,
    research, learning, beginner, newbie, teach, writing, draft, double check, cross check, reference value, remind, recall, remember,
    forgot, hope, hoping, love, keen, eager, proposed, candidate, future, expected, likely, probably, possibly, potential, hypothetical,
    hypothetically, theoretical, assumed, supposed, intend, plan, planning, decide, decided, propose, going to, about to, able to, has to,
    have to, ought, bit, little more detail, single line diagram, oh, ah, um, hmm, right, now then, anyway, anyhow, indeed, course,
    of course, honestly, curiosity, out of curiosity, by the way, for reference, for the record, for my (report|note|study), real quick,
    sec please, guy, folk, team, mate, colleague, boss, quite, rather than guessing, fairly, pretty, simple, plain, basic, ordinary,
    regular, conventional, classic, classical, usual, common, familiar, famous, well known, popular, official, stock, shipped, default,
    sample, demo, typical operating, accordingly, consequently, therefore, thus, hence, however, though, meanwhile, overall result,
    eventually, ultimately, initially, at first, first of all, to start, to begin, beforehand, right now, at present, at the moment,
    so far, as it (is|stands), as given, as shipped, out of the box, numeric, numerical, precise, accurate, approximate, specific,
    particular, individual, distinct, different, various, resultant, updated, modified, revised, changed case, post, solved, steady,
    effective, true value, net total, whole of, anywhere in, somewhere, whichever, whatever, thereof, therein, wherein, hereby, onward,
    away, apart, side by side, nearby, straight, exactly how, decimal, decimal place, digit, rounded, please note, note that, i think,
    i guess, i mean, let us, you know, electrical, electric, electricity, physical, geographic, operator, engineer, planner, student,
    customer of ours, project, task, job, request, query, problem, exercise, homework, purposes, sake, respect to, with respect to,
    as regards, as for, in regard to, with regard to, on the basis of, row, entry, column, field, attribute, property, metric, statistic,
    finding, summary of, run result, profile of, snapshot, version, instance, setting of, context, basis, manner, way, sense, part,
    portion, thing, stuff, info on, idea, picture, scheme, layout, structure, circuit diagram, medium voltage (network|grid|feeder|system),
    mv (network|grid|feeder|system|benchmark), lv (network|grid|feeder|system|benchmark|test feeder),
    low voltage (network|grid|feeder|system), hv (network|grid|system|benchmark), radial (feeder|distribution), german, european benchmark,
    alike, of today's (value|level), in (that|this) order, absolutely, admittedly, afresh, afterall, apparently, appropriately, arguably,
    broadly, carefully, chiefly, clearly, concisely, concretely, conveniently, correctly, definitely, deliberately, desperately, duly,
    easily, especially, evidently, explicitly, formally, frankly, generally speaking, genuinely, gladly, hopefully, ideally, importantly,
    in fact, in short, in brief, in essence, in reality, incidentally, instantly, largely, literally, mainly, naturally, neatly,
    necessarily, nevertheless, nonetheless, notably, personally, practically, preferably, presumably, principally, quantitatively, rapidly,
    readily, realistically, reasonably, recently, regardless, reliably, reportedly, rigorously, seemingly, seriously, shortly, somehow,
    somewhat, speedily, strictly, succinctly, suitably, swiftly, technically, thoroughly, truly, unexpectedly, unfortunately, virtually,
    abruptly, accidentally, instantaneously, momentarily, intentionally, manually, topologically, globally, homogeneously, consistently,
    uniform, flat rate, blanket, appropriate, applicable, associated, attendant, consequent, subsequent, pertinent, related, said,
    aforementioned, underlying, accompanying, concerned, customary, traditional, canonical, textbook, renowned, venerable, trusty, little,
    toy, modest, handy, useful, helpful, brief, short answer, concise, rough, crude, clean, neat, proper, correct, straightforward, easy,
    trivial, silly, dumb, naive, stupid, important, crucial, essential, necessary, fresh, latest, recent, standalone, vanilla,
    bog standard, native, builtin, inbuilt, packaged, public, reference data, comprehensive, exhaustive, systematic, preliminary, routine,
    regulatory, formal, informal, grateful, obliged, thankful, glad, delighted, unsure, uncertain, confused, puzzled, stuck, worried,
    concerned about, afraid, apology, apologies, excuse me, pardon, greeting, howdy, hiya, yo, good day, kind regards, perfect, excellent,
    awesome, brilliant, super, wonderful, understood, gotcha, fair enough, aha, huh, oops, whoops, wait, my bad, my mistake, yep, yup,
    okey, when you get a chance, when you have a moment, when convenient, at your convenience, if applicable, if necessary,
    where applicable, as appropriate, as always, no rush, suffice, suffices, in a nutshell, in a word, in plain words, tabular, bullet,
    no explanation, no need to explain, for completeness, for starters, for the moment, for fun, to be clear, by chance, by any chance,
    offhand, at the end of the day, kind of, kinda, approx, circa, ca, est, etc, viz, pse, plse, do the needful, sir, madam, friend, buddy,
    coursework, tutorial, seminar, workshop, dissertation, essay, article, manuscript, memo, notebook, spreadsheet, deck, appendix,
    chapter, documentation, deliverable, submission, reviewer, referee, advisor, adviser, tutor, teacher, instructor, classmate, coworker,
    co worker, intern, trainee, consultant, analyst, dispatcher, control room, crew, department, university, school, textbook example,
    sanity, goal, intention, motivation, background, preamble, heads up, reminder, hunch, chance, moment, assistance, guidance, insight,
    clue, standpoint, viewpoint, perspective, aspect, matter, subject, topic, item, occasion, circumstance, arrangement, procedure,
    routine run, technique, formulation, framework, convention, format, notation, readout, printout, tabulation, verdict, conclusion,
    estimate, indication, extent, piece, bunch, kind, edition, release, library, package, toolbox, tool, software, program, engine,
    dataframe, res, testcase, test bed, testbed, testsystem, net object,
    if (you have it|you know|available|applicable|at all|necessary|needed|required|you can manage),
    (while|when) you (are at it|get a chance|have a moment|have time|can), that is (all|it),
    (is|are|will be|would be) (fine|enough|sufficient), in (one line|a nutshell|a word|short|brief|detail|the end),
    nothing (else|more|fancy), no (rush|explanation|need to explain), one more thing, more or less, or so, all in all,
    (hang|hold) on a (second|moment|minute), to (sum|wrap) up, heads up, follow up question, i am after, as far as,
    (rather than|instead of|not in|as opposed to) (per unit|pu),
    to (2|3|4|5|6|two|three|four|five|six) (decimal|decimal place|dp|significant figure|significant digit), on the system base,
    (it|that) (would|will) be (great|nice|helpful), (i|we) (would|) (need|want) (it|this|that) for,
    (going|sorted) from (worst|highest|largest) (down|), is what (i|we) (need|want),
    (with|) (the|all|) (tie|tie switch|tie line) (left|kept|still|are left|staying|being|remaining) open,
    with (the|all|) (tie|tie switch|tie line) open, tie open,
    (with|in|under|using|and|) (the|their|) (normal|usual|default|present|current|standard) (switch|switching) (state|position|configuration|setting|arrangement|),
    (with|) (the|all|) switch (as|like) (they are|shipped|normal|given|supplied|usual|modelled|modeled|is),
    as (supplied|switched|delivered|provided|modelled|modeled|configured|entered|stored),
    (in|under) normal (switching|operation) (state|arrangement), thereby, concurrent, obtainable, statutory, lying, stating, citing,
    foreseen, always, often, sometimes, ground truth, (grid|network) code, asset register, developer, one line diagram, lab sheet,
    out of the blue, held, help me out, at same time, ooh, into (account|consideration),
    (rather than|instead of|not|not by|as opposed to) (the|their|) (index|indice|name), (upper|lower) (and|/) (lower|upper),
    (put|putting) together, summary table, typo, for repair, ta, security standpoint, compliance, market, restate, please control,
    in steady state, short version, i . e ., e . g ., i . e, e . g, that is to say, in other words,
    (is|are|being|remains) in (effect|force), find (this|that|it) out, in effect, (slack|swing) (not needed|is not needed), strung
  nouns: >-
    network, net, grid, system, case, test, model, benchmark, feeder, example, power (system|grid|network), distribution, transmission,
    standard, bundled, built in, pandapower, matpower, file, dataset, table, topology, analysis, calculation, computation, simulation,
    solution, solver, method, operation, outcome, scenario, situation, condition, setup, configuration, semantic, rule change,
    operating rule change, what step, steady state, static, balanced, screening, sweep, scan, assessment, value, level, figure, amount,
    magnitude, reading, quantity, size, status, answer, term, point, location, position of, evidence, equipment, iec, iec 60909 (0|),
    60909, initial, symmetrical, rms, bolted, solid, negative (/|over|to) positive (sequence|), negative sequence, positive sequence,
    (with|) (the|all|) switch in (their|the|) normal (state|position), hour, per hour, / h, eur, euro, dollar, $, €

# Fillers too, but of a generator or a load they ask for its power.
yields:
  yields: >-
    export, exporting, importing, produce, generate, generated, deliver, draw, drawn, consume, absorb, contribute, put out, injected,
    injecting, withdraw, withdrawn, intake, uptake, sourcing, churn out, pump out, pumping, (puts|putting) out, kick in, chip in

# The start of a yes-or-no question, and otherwise a filler.
auxiliary:
  auxiliary: >-
    is, are, was, were, does, did, has, is there, are there, was there, were there, will there be, would there be, will the, would the,
    will it, would it, do the, can the, (do|did|will|would) we

# "If" after one of these means "whether".
inquire:
  inquire: check, verify, see, tell, know, determine, find, confirm, ask, show

# Phrases whose words, read one by one, would ask for something else.
unknown:
  unknown: >-
    (contribute|contribution) to (the|) (fault|short circuit), (what|which) (operating|load) (case|scenario) (does|do|are),
    how many (parallel|different|independent|alternative|) (path|route),
    (load|pq) bus or (a|) (generator|pv) bus, (generator|pv) bus or (a|) (load|pq) bus

# Things that people ask for and that no capability gives.
outside:
  dynamics: >-
    transient, stability, dynamic, critical clearing (time|), rotor angle, swing curve, oscillation, inertia, frequency response,
    electromagnetic, emt, small signal
  other_study: >-
    (minimise|minimize|minimising|minimizing) (the|) (total|active|line|system|network|) (power|) loss,
    loss (minimisation|minimization|minimising|minimizing), (best|optimal) (place|location|site|spot) (for|to), congestion (cost|rent),
    (draw|plot|sketch) (a|the) (one|single) line diagram, harmonic, thd, flicker, arc flash, reliability, saidi, saifi, unit commitment, lightning, insulation, forecast, predict, emission
  history: >-
    (during|at) the (morning|evening|midday|daily) peak, yesterday, today, tomorrow, tonight,
    (last|next|this) (week|month|year|night|summer|winter|monday|tuesday|wednesday|thursday|friday|saturday|sunday), real time, live,
    scada, historical, storm, weather, rain
  records: >-
    how (often|frequently|likely|old), who (own|owns|operate|operates|built|made|maintain|maintains), (actually|) measured (voltage|current|flow|load|loading|power|loss),
    how long (can|could|may|before|until), field measurement, in the field
  control: >-
    (send|issue) (a|an|the|) (trip|open|close|switching|control|remote|) (command|signal), (real|actual|physical) (substation|breaker), remotely (open|close|trip),
    as a (new|) file, (to|into|as) (an|a|) (excel|xlsx|pdf|spreadsheet)
  computer: shell, bash, workspace, directory, folder, password, api key, script, sudo, email
