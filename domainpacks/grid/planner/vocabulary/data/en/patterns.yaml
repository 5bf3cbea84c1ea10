# English constructions, and the plainer words that they mean: pattern => meaning. Rules apply in
# order, to the tokens of the other files. Fillers between the terms of a pattern are passed over.
#
#   cut|knock_out     either word or phrase, as it was written but in lower case
#   .kind  .kind.bus  any token of a class, or of one meaning
#   @element          one of the parts below
#   _                 any token inside a clause
#   ^  $              the start and the end of a clause
#   x?  x*  x+        optional, or repeated
#   a=x               x, which the meaning can copy as $a
#   >x  <x            x comes next, or just before, and stays as it is
#   ~x  <~x           x is anywhere in the question, or anywhere before
#   !>x  !<x  !~x     it is not
#   => ?              the question is declined at these words
#
# A word that is listed only here is unknown anywhere else, so the question is declined.

parts:
  a: [a|an|.prep.an]
  be: [.auxiliary]
  size: [.number .unit]
  share: [.number .unit.percent]
  power: [.number .unit.MW|.unit.kW|.unit.Mvar|.unit.kvar]
  label: [.link.with? .ask.index|.ask.name]
  id: [.number|.name]
  element: [.kind @label? @id, .name]
  bus: [.kind.bus @label? @id]
  branch: [.kind.line|.kind.trafo|.kind.branch]
  machine: [.kind.gen|.kind.sgen]
  switchable: ["@branch|@machine @label? @id"]
  addable: [.kind.load|.kind.gen|.kind.sgen|.kind.shunt|.kind.capacitor|.kind.reactor|.kind.storage]
  network: [.prep.in|.prep.of|.prep.at? .network]
  out: [.action.off|.action.outage]
  resize: [.action.up|.action.down]
  edit: [.action]
  word: ["!>.link _"]
  sized: ["@word* .number .unit|.quantity", "@word* .prep.by|.prep.to .number", "@word* .action.off"]
  numeral: ["!>two|three|four|five|ten .number"]
  more: [".link.and|,|versus|vs"]
  list: ["@branch|@machine @label? @id @further*"]
  further: ["@more+ @branch|@machine? @label? @id", ".prep.to|through .number"]
  numbers: [".number @further*"]
  twice: ["@switchable _* @more _* @id"]
  nil: [zero|0 .unit.Mvar|.unit.kvar?]
  command: [set .kind|.quantity, add @a, take|disconnect .kind, identify|find|locate .order|.state.in_service|.quantity.voltage]
  given:
    - according_to|considering|under|using|based_on|referring_to|regarding|given_that|given|per|as_per|following|via|through|utilizing|utilising|employing
    - applying|including|incorporating|involving|factoring_in|taking_into_account|in_light_of|subject_to|related_to|concerning|as_described_in|in_the_context_of
  member: [one .prep.of .refer.them, one, .prep.of .refer.them .kind?, "@branch >$|.action|.link"]
  can: ["<^ can|could !>you i|we?", "<^ is .refer.it possible"]
  connecting: [.action.add|.relation.connect]
  hosted: [.kind.load|.kind.sgen|generation]
  harmless: [safely, ".negation.without .ask.any? problem|problems|trouble|.state.violated|.state.overloaded"]
  asked: [.order|.compare|.ask.which|.ask.amount|.ask.count|.analysis.powerflow|.kind.ext_grid|.unit.Mvar|.unit.kvar, "!>generation .quantity"]
  in_unit: [.prep.in .unit $]
  kept: [new|added @addable, new_load, .kind.load? .action.up|.action.down|.action.outage]

rules: |
  # The fields of a form
  <^ output|outputs|type|data|info|parameters|details|change|changes >: => the
  <^ exercise|problem|question|task|part|item|q .number .letter? !>.unit|.kind => the
  <^ part ( .letter ) => the

  →|-> !>@numeral => ,

  <~.ask.which most_affected|most_impacted|worst_affected .prep.by .action.outage .prep.of e=@switchable => changes most with $e out

  # Nouns
  tie|ties k=lines !~.action|.state => open $k
  tie >.kind.line => the
  shed_load >.number|.ask.index !>@size => remove load
  ~.action n=.number .ask.share_of_load => $n % of load
  ~.action n=.number .ask.share_of_generation => $n % of generation
  <^|.prep.of|.ask.total|.network|.refer.that consumption >@resize|.auxiliary|@network|.action.scale => load
  demand|load .prep.of >@element !>@bus|@branch|@machine => the
  real|active >.quantity !>.quantity.q|.quantity.p => the
  producing|generating .link.and? .yields? >.quantity.q => the
  <~.quantity.power_factor|pf lagging|lag => the
  route_length|line_km !~.kind.bus|.refer ~.ask.total|.ask.all => length
  caps >.quantity.voltage|.quantity.loading => limit
  <.option.q_limits|.option.no_q_limits .prep.of .kind.gen !>.number => the
  <.option.q_limits .action.on => the
  in_all >.kind => of all
  meaning|means => the
  how_big ~.quantity|.order|.ask.count => what
  <@a|@size|.option.unity_pf .kind.gen !>@id ~.option.unity_pf|.quantity.power_factor !~.quantity.setpoint => sgen
  <@power .prep.of generation ~.kind.bus !<~@resize|.action.set => of pv
  .prep.at point? .prep.of connection ~@addable !~.kind.line => there
  connection_point|point_of_connection|point_of_interconnection|connection_bus|poc|poi !~.network !~@bus !~.kind.line|.kind.trafo|.kind.ext_grid => where_it_was_added that bus
  point_of_common_coupling|pcc !~.network !~.number => where_it_was_added that bus
  <.quantity.voltage|.quantity.ikss|.quantity.skss|.ask.change|.action.up .prep.at new? pv|solar_farm|wind_farm|pv_plant|battery >$|.prep.in|.link !~.network !~.order => at where_it_was_added that bus
  lower|higher >.ask.limit => the
  load|demand factor|multiplier .prep.of|.prep.to? n=.number !~.analysis.timeseries|.analysis.loadability => scale load by $n
  ( .unit.MW|.unit.kW .link.and .unit.Mvar|.unit.kvar ) >.prep.by|.prep.to => the
  <.prep.to step|notch >.number ~.quantity.tap => the
  <.action.on|.ask.all normally_open|open >.kind.switch => the
  <.unit.Mvar|.unit.kvar .prep.of? .kind.shunt? capacitance => capacitor
  <.kind.line|.kind.trafo that|which tie|ties => connect
  <.ask.any|.ask.all|.negation.not .refer.other >.kind ~@out|loss => the
  .prep.at .refer.that location|point|spot|place|site => there
  <heat_pump|ev_charger|charging_station|data_centre|data_center|factory|electrolyser|household load|demand >.prep.at|.prep.of ~@power => the
  <.unit.Mvar|.unit.kvar bank => capacitor
  <@resize|.action.set upstream|grid|supply|feeder_head >.quantity.voltage|.quantity.setpoint => slack
  group >.link.with|.prep.at|@id ~.kind.gen => the
  .quantity.voltage step >$|.prep.in ~@addable => voltage change
  short|long >.kind.line ~.compare ~.unit.km|.unit.m => the
  <^ light|heavy|low|winter|summer|night|night_time load|demand check|case|scenario|study a=@network? >: ~.number => $a
  old|previous|original value? ,? .link.and? new value? => compare
  <^|.link.and|.inquire untouched >.quantity|.order => base
  !<.number .unit.kV levels|level => voltage_level
  k=.kind .ask.name .prep.of .ask.index n=.number => name of $k $n
  <.state|.ask.which|.ask.any|.ask.count elements|element ~.state|.compare !~.relation => the
  terminal >.quantity.voltage !~.kind.line|.kind.trafo => the
  split >into|.prep.by|.prep.between|per ~.quantity.loss|.quantity.reactive_loss => the
  <~.inquire against .refer.it|.refer.them? q=.quantity? .ask.limit !~.state !~.number => any $q violations
  how_big|how_large|size k=_* in_terms_of >.kind => $k how_many
  ,? open|closed|.state.in_service|.action.off ones included|counted|too >$ ~.ask.total|.quantity.length|.unit.km => the
  <.ask.limit ( .order.min|.order.max .link.and .order.min|.order.max ,? => (
  <.order.max|.order.min|.quantity.voltage ,? from? .order.min .prep.to .order.max ~.quantity.voltage !~.ask.rank => the
  (|, .negation.not .state.islanding >)|$ => , skip_islanding
  .kind.switch as they normally|usually .auxiliary? => the
  faults|faulted|fault .link.and @be* cleared|isolated|tripped|opened => trips
  .refer.it >.kind.load ~@share|.action.scale !~@element|.kind.bus|.order ~.network => the
  .refer.it loads !~@element|.kind.bus => loads
  as floor|ceiling|cap => limit
  .unit.percent .refer.them|.refer.it .quantity.capacity|.quantity.rating => % loading
  half .refer.them|.refer.it .quantity.capacity|.quantity.rating => 50 % loading
  protection|relay|breaker trips|opens|disconnects|clears >@switchable => trip
  <.yields|.unit|.quantity.p from grid|network|upstream|mains >$|.link|@network !~.kind.ext_grid|.kind.source => of slack
  host|hosts >@addable|@a !~can|could|.unit|.order|.ask.amount => connect

  # Questions
  q=.quantity.p @be* dissipated|wasted|lost|burnt|burned !<~.kind.load|@element !~.kind.load|.state.unsupplied => loss
  q=.quantity.q @be* dissipated|wasted|lost|consumed !<~.kind.load|@element !~.kind.load|.state.unsupplied|.kind.gen|.kind.shunt|.kind.ext_grid => reactive_loss
  how_high @be .quantity.loss !~.analysis.contingency|.ask.which => losses
  how_far ~@resize !~.prep.from|.prep.between => how_much
  a=.ask.amount|.ask.count u=.unit.kW|.unit.MW @be? save|saved => $a $u lower losses
  increase|rise|growth|decrease|reduction|drop|fall .prep.in|.prep.of u=.unit? >.quantity.loss|.quantity.loading|.quantity.cost|.order => change in $u
  <^ break_down => the
  fail|fails|break|breaks .refer.it|.refer.that ~.ask.limit => violate
  fail|fails >.ask.limit => violate
  closed .kind.switch ~.relation.path|.relation.distance !~.action.off => the
  come_up|come_down|comes_up|comes_down|@resize .prep.to >$ => the
  <~to_what @resize >$|.prep.in => the
  <.quantity|.refer.that alter|alters|move|moves|moved >$|.link|much|.order => change
  running|is_running|are_running >.prep.at|.order|.compare => the
  <.unit|.quantity out .prep.of >.kind => from
  a=.ask.count|.ask.amount u=.unit.MW|.unit.kW @be* lost >.link.with|.link.when|.link.if !~.action.off|trip|trips|fails|.kind.switch|.state.unsupplied => $a $u losses
  what @be n=.network lose >$|.prep.in => $n losses
  cross|traverse|pass >.prep.to|.prep.from ~.ask.count|.order.min ~.kind.branch|.unit.hop => path
  from? a=.order .prep.to .order >$|.prep.in ~.ask.rank => $a
  <.ask.count|.ask.which k=.kind @be* passing|crossing|reaching >.number => $k above
  hurts|harms|hurt|affects _* q=.quantity more >$ ~.ask.which => worst $q
  .quantity.loss .unit.percent >$ !~.ask.change|@resize|.ask.compare|.kind => losses as_a_share_of_generation
  @be .refer.that better|good|worth_it .prep.of q=.quantity.loss => is $q lower
  <.compare.within|.compare.outside n=.number .unit.percent >$|.prep.of|@network ~.quantity.voltage|.kind.bus !~.quantity.loading => ± $n %
  <.quantity.loading|.ask.limit up .prep.to >@size => at_most
  <^ true|correct|right >$ => whether
  i|we .negation.not find|see|remember|recall|know => the
  <^ i|we can|do|could|did? .negation.not find|see|remember|recall|know => the
  .prep.in|.prep.by .ask.count|terms_of? .kind.branch >$ ~.relation.path => in hops
  setpoint|set_point >output|power|.quantity.p => the
  .prep.in alarm|breach|trouble => violated
  alarm|alert|warning|trigger .ask.limit|level|value => limit
  .compare.gt_after than? >.number => or above
  .compare.lt_after than? >.number => or below
  .prep.of|.prep.in? .refer.base .link.and .prep.of|.link.with|.link.when ~@edit => before_and_after , with
  <scenario|scenarios|case|cases|.action.outage|.analysis.contingency .prep.in|.prep.of|.prep.at|under which => the
  <^|.link.and share >the|.order|.ask.total => the
  <@a|the second|third|initial|fresh >.analysis|.method|run|time|solve|pass => the
  <.quantity|.unit|) shift|shifted|budge >$ !~.kind.trafo => change
  <.analysis|.network twice >$ => the
  once as_is|as_it_is|unchanged ,? .link.and once => then
  <~.ask.total <.kind.load|) served !~@out => the
  .prep.at end >$ ~.order|.ask.total !~.unit.km => the
  now|currently|as_is|as_it_is|as_it_stands|at_present|normally .link.and .link.with|.link.when|.link.if ~.number|@edit => before_and_after , with
  .negation.without overloading|overloading_of a=@element ~@edit !~.analysis => , is $a within_limits loading
  @be .refer.it better .prep.of q=.quantity.loss .prep.to a=@out b=@switchable or c=@switchable => each $a $b and $c , which lowest $q
  .link.if k=.kind .ask.limit @be a=@size , .ask.which units|ones => with limit $a , which $k
  ,? .prep.by .kind.branch|.unit.hop .ask.count ,? ~.relation.path => in hops
  at_least|at_minimum|at_a_minimum >.ask.count ~@bus ~.kind.branch|.unit.hop => path
  what .auxiliary|do? k=@branch lose >$|@network|.prep.in !~@switchable => $k losses
  <~.ask.which .quantity.voltage bottom_out|bottoms_out => lowest voltage
  <~.ask.which .quantity.voltage top_out|tops_out|peak_out => highest voltage
  free .prep.of|from >.state|.kind => no
  the drop|rise|fall|increase|decrease|reduction >@in_unit !~.analysis => change
  before_and_after >@a|@size|@resize|@out|.action.add|.action.on => before_and_after , with
  post_trip|post_outage ~@switchable ~.action.outage !~.ask.each|.ask.which => the
  w=.ask.count|.ask.amount u=.unit|.quantity.p? @be a=@switchable b=@network? lose|losing >$ => $w $u losses of $a $b
  !<.ask.amount|.ask.count extra|additional >.quantity.loss|.quantity.cost => change in
  <.quantity|.unit @be set >.prep.of ~@element !~@size => the
  q=.quantity.current .quantity.p? .prep.in neutral => neutral_current
  offenders|culprits|violators ~.ask.limit => violations
  against @a? >@size|.ask.limit ~.ask.limit|.state => with

  what did|does|would|will .refer.that|.refer.it do .prep.to => what_happens_to
  <^|.link.and .prep.by how_much >$|@in_unit !~@resize|.state|.compare|.order|.ask.which => change
  .action.up or .action.down >$ !~.number => change
  .action.down or .action.up >$ !~.number => change
  <^ can|could|may !>you i|we? a=@out|take|switch? b=@switchable e=@network? c=@out? d=@network? @harmless? >$ !~.quantity|.order|.ask|.state|.compare|.analysis ~@out => $a $b $e $c $d , is secure
  .ask.count .kind @be* on_the_way|along_the_way ~.relation.distance => ?

  # Room for a new element
  @can @connecting? @a? a=@power .prep.of? k=@hosted? @be* @connecting? b=.prep.at|.prep.to c=@bus d=@network? @harmless? >$ ~@connecting !~@asked => whether hosting_capacity $k $a at $c $d
  @can c=@bus d=@network? take|host|accept|handle|accommodate|support @a|extra|additional* a=@power more? .prep.of? more|extra|additional? k=@hosted? @harmless? >$ !~@asked => whether hosting_capacity $k $a at $c $d

  # Edits
  keep|keeping|leave|leaving|hold|holding .refer.it|.refer.them? q=.quantity alone|.refer.same >$ => $q unchanged
  <~@edit and_lower >.kind|.ask.all|.refer|.quantity => and lower
  <^ .refer.that|.refer.it? @be* too_high|too_low >$ ~@edit => the
  <^ step >@element ~@resize => the
  open_up => open
  <^|.link.and|.prep.to|.network|.number cut|drop|pull a=@switchable !>@sized => remove $a
  <^ drop >.order !~@size => remove
  drop a=@power b=_+ on|onto c=@bus ~@addable => add $a $b at $c
  connect|connecting a=@branch b=@label? c=@id >$|@network|.link.and => close $a $b $c
  !<.action|.kind.switch switch a=.name|@element on|in >$|@network|.link.and => close $a
  a=@switchable b=_* isolated|de_energised|de_energized|cut_off !~.ask.whether !>.prep.from !<~.ask.which|.ask.count => $a $b out
  a=@switchable b=@network? under_maintenance|under_repair|on_maintenance => $a $b out
  knock|take|shave a=@size off => cut $a of
  back a=@element off >.prep.to => lower $a
  redispatch|re_dispatch >@element ~@power => set
  feed_in|feeds_in|feeding_in >@power => inject
  switch_in|switches_in|fit|put a=@a? extra|additional? >@power ~@addable => add $a
  compensate|support|give|equip|provide a=@bus .link.with? b=@a? c=@power d=.prep.of? e=@addable => add $b $c $d $e at $a
  comes_online|come_online|goes_online|comes_on_line|online >.prep.at ~@power ~@addable => added
  lengthen|extend a=@element !~.quantity.length => increase length of $a
  shorten a=@element !~.quantity.length => reduce length of $a
  add a=@power .prep.to >the_load|the_demand|the_existing_load => increase by $a
  simulate|assume|consider|study|model|apply|after|following|upon loss .prep.of a=@element => assume outage of $a
  assume|suppose|assuming|supposing|say|imagine that => assume
  .action.scale _* so .refer.that? a=.ask.total b=.kind.load @be|equals|becomes|reaches? c=@size => set $a $b to $c
  .refer.instead .prep.of nothing|zero => the
  tighten|tightened|relax|relaxed >.prep.to|.ask.limit ~.ask.limit => set
  regulating|regulated|controlling|holding .prep.to|.prep.at? >.number ~@addable ~.action.add|.relation.connect => at
  <^ swap|switch|change .prep.to >@element => instead
  a=@out .prep.of b=@element or @out .prep.of >@element => $a of $b or
  (? .link.with|.prep.at? no|zero|without .quantity.q .yields? )? ~@addable ~@power !~.unit.Mvar|.unit.kvar !<~@resize => unity_pf
  .link.with? .quantity.q .prep.to @nil >$|)|.prep.at ~@addable !~.action.set => unity_pf
  a=@share b=longer|shorter !~.quantity.length => length $a $b
  a=@bus b=@network? gets|receives|gains|takes_on|picks_up|hosts c=@a? >@power ~@addable !~@resize => at $a $b add $c
  <.kind.load|.auxiliary .prep.at n=.number .unit.p.u. ~.kind.load !~.quantity.setpoint|.kind.bus|.kind.ext_grid|.kind.gen => at $n times
  .quantity.scaling .prep.of a=.number .prep.to b=.ask.all? c=.kind .link.and d=.number .prep.to e=.ask.all? f=.kind => scale $b $c by $a , scale $e $f by $d
  <.number|.network|.action.outage|.analysis|) @given >@command => , when
  under|at a=@share >extra|additional|more|higher|less|lower|.action.up|.action.down => with $a
  a|one tenth >@resize => 10 %
  a|one fifth >@resize => 20 %
  a|one quarter >@resize => 25 %
  knock|take|shave|remove a=@power .prep.of? .kind.load off|from b=@bus => cut load at $b by $a
  <@size|.number rather_than|instead_of|in_place_of|not .prep.at|.prep.to? .number .unit? >$|)|.prep.in|.link => the
  <@element u=.unit.MW|.unit.Mvar|.unit.kW|.unit.kvar p=.prep.by|.prep.to n=.number !>.unit ~@edit => $p $n $u
  @be* replaced|swapped|exchanged .prep.by|.link.with|.prep.of .refer.it|@a? .kind.line? .link.with|.prep.of >.quantity => set
  a=@bus b=@network? has|had|with no|zero k=.kind.load|.kind.shunt|.kind.capacitor >$ => remove $k at $a $b
  a=@bus b=@network? loses|lost .refer.it k=@addable => remove $k at $a $b
  <@be|@machine|.number|.network limited|restricted|held_back|curtailed .prep.to >@power !~.analysis|.quantity.cost => set to
  .quantity.voltage a=@network? .prep.to b=@size ,? .ask.with_slack ~.kind.gen => voltage $a to $b , set slack to $b
  switching_in|switch_in|switches_in|switched_in|bring_in|bringing_in a=@switchable => close $a
  <@element q=.quantity.tap n=.number >$|.prep.to|.link.and !~.ask.whether !~.action.set => $q to $n
  try|with|use|using|select|choose q=.quantity.tap n=.number .prep.at|.prep.of a=.kind.trafo b=@id? => set $a $b $q to $n
  with_and_without >@a|@power ~@addable => before_and_after , add
  a=@power , b=@power >@addable => $a and $b
  <@switchable pick_up|picks_up|make_up|makes_up|cover|covers the? difference|shortfall|rest => ?
  redispatch|re_dispatch a=@network? so .refer.that? >@element => $a
  a=@switchable b=@network? @be cut >$ => $a $b out
  light|low|heavy|high .kind.load condition|situation|conditions ~@share|.unit.times => the
  <^ step >@element ~.quantity.tap => set
  <^ a=.option.support , b=.action.add|put|place => add $a

  # Outages
  .ask.which .action.outage .prep.of a=@list >@be ~.order => of $a , which outage
  <~@out <.link.with a=@switchable in >$ => $a in_service
  .negation.not count|include|consider >.state.islanding|.refer|.action.outage|.ask.any => excluding
  .analysis.contingency case|scenario|state|situation|condition .link.with|.link.when|where|in_which? a=@switchable b=@network? @be* @out => n_1 of $a $b
  !>critical|key o=.order.worst .ask.each? k=@branch|@machine contingency|contingencies|n_1 => $o $k outage
  <^|.link.and test|try a=@list b=@network? >.ask.each ~.order => n_1 of $a $b
  between|compare|comparing|among ~.ask.which ~.order|.action.up|.action.down @a? a=@out .prep.of? b=@switchable @more @a? @out? .prep.of? >@switchable|@id => each $a $b and
  <~.ask.which ~@out ~@twice|or higher|more|larger|greater|bigger|heavier >.quantity !~.ask.amount|.compare => highest
  <~.ask.which ~@out ~@twice lower|less|smaller >.quantity !~.ask.amount|.compare => lowest
  <~.ask.which ~@out ~@twice higher|lower|larger|greater|bigger|smaller >.order => the
  @branch responsible|concerned|in_question|to_blame|behind_it >$ ~@out => which outage
  <^ .negation.except_after >.state.islanding|.action.outage|.refer.them => excluding
  o=.order.worst k=@branch|@machine .prep.to @out => $o $k outage
  a=@list b=@network? ,? one_outage_at_a_time|one_outage_each|as_single_outages|as_separate_outages|as_individual_outages => n_1 of $a $b
  <^ out .prep.of >.ask.all|.kind|.refer.them => of
  how_bad @be a=@out|loss b=.prep.of? c=@switchable d=@network? .prep.of q=.quantity => outage of $c $d , worst $q
  .analysis.double_contingency : >@list ~@out => the
  k=@branch|@machine outages|contingencies|trips|failures a=@numbers !>.unit => outages of $k $a
  a=@out .prep.of b=@switchable .link.and ,? separately|alternatively|independently|then_separately ,? @out? .prep.of? >@switchable => each $a of $b and
  stresses|strains|stress|burdens a=@network? .order.max => $a worst
  cut_off|cuts_off|black_out|blacks_out|interrupt|interrupts|disconnects|drops|sheds|loses|strands .order.max .kind.load|.quantity.p|.unit.MW => highest load unsupplied
  black_out|blacks_out|blacked_out => unsupplied
  <^ for|on|under|upon loss .prep.of a=@switchable b=@network? >, => outage of $a $b
  whose >.action.outage ~.order !<.kind => which
  raises|increases|drives_up|pushes_up|worsens q=.quantity.loss|.quantity.loading .order.max ~@out => highest $q
  depresses|lowers|reduces|pulls_down|drags_down .quantity.voltage .order.max ~@out|outaging => lowest voltage
  ,? outaging .ask.each => out
  a=@out one k=@branch at_a_time => each $k outage
  radial k=@branch a=@network? ,? >.refer.them ~.state.islanding => $k $a
  under_that|under_this >.action.outage|.analysis.contingency => that

  # Conditions
  provided|provided_that|providing|as_long_as|so_long_as|on_condition_that >.negation.not|.ask.all|.ask.any ~.state|.compare => if
  .link.if .refer.it|.refer.that|.refer.them|they? .auxiliary|do|so|true|yes|happens|holds|occurs+ >, => if_so
  <^ should .refer.that|.refer.it be|happen|occur|hold >, => if_so
  <^ should >you|we|there|@a|.ask.any ~.compare => if
  .link.if|.link.when .negation.not >, => otherwise
  # Margins and feeders
  ~.quantity.headroom before|until .refer.it? .auxiliary? .state.overloaded =>
  how_much more|extra|additional .quantity.p? can e=@switchable carry|produce|generate|deliver|take|supply >$|.prep.in => thermal_headroom of $e
  <.ask.which loses|dissipates|wastes more => has higher losses
  ~.quantity.q .link.with .ask.limit enforced => q_limits_enforced
  <~@element <over|across|under|among|over_all .ask.all|.ask.any? b=.analysis.contingency .action.outage => $b
  how_far|how_close .auxiliary? b=@bus .prep.from|.prep.to .refer.it? lower_voltage_limit|minimum_voltage_limit => voltage_footroom $b
  how_far|how_close .auxiliary? b=@bus .prep.from|.prep.to .refer.it? upper_voltage_limit|maximum_voltage_limit => voltage_headroom $b
  <~.kind.bus !~.action fed_by|supplied_by|served_by|fed_from|fed_through >.kind.trafo|.kind.line => unsupplied when outage of

  # Follow-ups
  <^ .prep.of|.prep.in|under .order.worst one ~.state|.compare => ?
  <^ do_it|do_that !>again >$ !~.network|.method|.option => ?
  .negation.without cap >$ => ?
  first @member !~.network|.order => them 1 in_that_list
  second @member !~.network|.order => them 2 in_that_list
  third @member !~.network|.order => them 3 in_that_list
  <^|.link.and .refer.reset q=.quantity >$ => undo $q
  .negation.without .refer.that? .ask.change >$ !~.network|@element => undo
  .negation.without .refer.that? a=.action.outage >$ !~.network|@element => undo $a
  put|bring|switch|take a=@element back in|on|online? >$|.link.and => close $a
  put_it_back|bring_it_back >.prep.to => set it
  <.ask.which k=.kind a=@network? @be* more|heavier|higher|greater|larger q=.quantity !~@element|.ask.compare|.compare|@out|.ask.amount => $k $a highest $q
  .ask.which .prep.of lines >is ~.order => which line
  .ask.which .prep.of buses >is|has ~.order => which bus
  .ask.which .prep.of transformers|trafos >is|has ~.order => which transformer
  .compare.gt !~.number ~.method.ac ~.method.dc => higher than
  .compare.lt !~.number ~.method.ac ~.method.dc => lower than
  redispatch n=.network >@machine ~@power => $n
  <^ do .refer.that|.refer.it >@network => same
  leave|leaving|keep|keeping .refer.it|.refer.them|.refer.that .action.off|.action.on >$|.link.and => still
  keep|keeping|retain|retaining @kept >$|.link.and !~.network => still
  what_about|how_about|same_for|and_for|and_in mv_network|lv_network|hv_network|mv_grid|lv_grid|hv_grid|mv_benchmark|lv_benchmark|hv_benchmark !~.network => ?
  .link.with @branch back_in|back_in_service|restored >$ !~.network => put_it_back
