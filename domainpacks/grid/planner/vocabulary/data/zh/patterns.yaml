# Chinese constructions, and the plainer words that they mean. ../en/patterns.yaml explains the notation.

parts:
  # Words of one sort
  piece: [个|条|台|回|根|段|座|组|处|名|位|项]
  few: [两|二|三|四|五|六]
  more: [高|大|多|重|长]
  less: [低|小|少|轻|短]
  alike: [同型号|同参数|同规格|相同|同样|一样|型号|参数]
  bound: [限|上限|下限|电压上限|电压下限|界|标准|判据|合格线]
  pronoun: [.refer.it|.refer.them]
  network: [.network|.tag|.sized]
  branch: [.kind.line|.kind.trafo|.kind.branch]
  addable: [.kind.load|.kind.gen|.kind.sgen|.kind.shunt|.kind.capacitor|.kind.reactor|.kind.storage|.quantity.c]
  edit: [.action.add|.action.set|.action.up|.action.down|.action.on|.action.off|.action.scale]
  out: [.action.off|.action.outage]
  switched: [.action.off|.action.outage|.action.on]
  ranked: [.ask.which|.ask.count]
  # Numbers
  size: [.number .unit, 百分之 .number]
  value: [.number .unit?, 百分之 .number]
  share: [.number .unit.percent|.unit.times, 百分之 .number]
  usual: [额定值 的, 基准|基态|原始|原来|原先|原有|原|额定|当前|现在|初始|正常 值|水平? 的]
  ofsize: ["@size $"]
  inunit: [.ask.amount .unit.MW|.unit.kW|.unit.Mvar|.unit.kvar]
  # Elements
  label: [.ask.index|.ask.name .prep.to?]
  notlabel: [".link.and|,? .negation.not .ask.index|.ask.name"]
  id: [".number !>.unit", .ask.index]
  element:
    - .kind @label? .number|.name !>.unit
    - .number .ask.index .kind
    - "@label .number|.name 的? .kind"
    - .name
  bus: [.kind.bus @label? .number|.name, .number .ask.index .kind.bus, "@label .number|.name 的? .kind.bus"]
  bracketed: [.kind.bus ( @label .number]
  load: [.kind.load @label? .number, .number .ask.index .kind.load, "@label .number 的? .kind.load"]
  further: [".link.and|, .number|.name|@element !>.unit"]
  elements: ["@element @further*"]
  subject: ["@element", 它|它们, "!>它|它们 @pronoun .kind", "@pronoun !>.kind"]
  owner: ["@element|.kind.ext_grid 的? .quantity?"]
  powers: [.kind.load 的? .quantity|.link.and* .ask.all?]
  alsobranch: [".link.and @branch"]
  route: ["@bus .prep.to|.link.and @bus"]
  # What a clause ends or goes on with
  opening: [^|.link.and]
  described: ["@value|.order|.name|.compare|@element|.state|@network 的", 之间, "@network"]
  topped: [.order 的?, 前]
  extremebus: [.order 的 .kind.bus]
  whichbus: [.ask.which .kind.bus, .relation.connect 的 .kind.bus]
  others: [.ask.count|.ask.which .kind]
  summed: [.kind 的? .quantity.loss|.quantity.length|.quantity.capacity|.unit]
  sweep: [.ask.which @out, .ask.count @out, .ask.which .kind @out]
  sweeping: [.ask.which .kind @out, .analysis.contingency, .ask.each .kind? @out, "@out .ask.each", .kind .ask.each @out]
  adding: [.action.add _*]
  added: [_* .action.add]
  ordered: [_* .order]
  tested: [_* .compare|.state]
  held: [_* .negation.unchanged]
  # Tokens that can be passed over
  aside: [".mark|@network|.filler"]
  quiet: ["!>.action _"]
  stated: ["!>.compare|.state|@out _"]
  plain: ["!>.number|.name|.action|.kind|.option|.method|.order|.compare|.negation|.ask|@network _"]

rules: |
  # Asides
  <~@out <.number|.kind 的 事故|故障 后 >.quantity => 的
  ^ 中压网络|低压网络|高压网络|中压网|低压网|高压网 的? >呢 !~@network => ?
  ( 含|包括|包含|连同 .quantity.q ) ~.kind.load =>
  预想故障|预想事故 为|是|取|设为 ~@element ~@out =>
  哪两条|哪两个|哪两台 k=.kind ~.order !~.relation => 哪些 两 个 $k
  ^ 为了|为的是 @plain+ >.mark =>
  ^ 为 >校验|校核|编制|验证|选择|评估|便于|方便|了解|核对|完成|撰写 @plain+ >.mark =>
  打 a=.action.scale => $a
  ^ 那 !>@piece|几|两|三|些|时|里|儿|边|么|点|种|样 =>
  ^ 我|我们|本人 最近|正? 在|正在 @plain+ >.mark ~@network =>
  这样一来|如此一来|这么一来|那样的话|这样的话|总的来看|换句话说 =>
  ^ ~@edit|@share ~.kind.load 夏季|冬季|夜间|深夜|午间|晚? 低谷|高峰|大负荷|小负荷|轻载|峰荷 方式|时段|场景|工况|时|期间? >.mark|@network|.kind|.ask.all =>
  @few 个|项|种|组|个数 数|值|量|数值|结果|指标? <数|个数|值|量|数值|结果|指标 =>
  @few 个|种 方法|算法 ~.method|.option|.analysis =>
  ^ 两 个|者 >.ask.change|.ask.compare|相差 =>
  ^ @plain* @edit|@out 的 影响 >.mark =>
  保留|精确到|取 小数点后? .number 位 小数|有效数字? =>
  为了|为 改善|提高|抬高|支撑|提升 电压 >.mark !~.kind.shunt =>
  <@size 的 轻载|重载|低谷|高峰|极端|大负荷|小负荷 =>
  轻载|重载|低谷|高峰|极端 工况|方式|场景 >( ~@size ~.kind.load =>
  如果|若|要是 能|可以|行 >.mark <~.ask.whether => 是的话
  <~@switched 重构|改造 >后|之后|以后 =>
  ~@sweeping @few 种|个 情况|情形|场景|工况 =>

  # Networks and elements
  k=.kind n=.number ( .prep.in? .ask.name @notlabel? ) => $k 名称 $n
  n=.number 号 k=.kind ( .prep.in? .ask.name @notlabel? ) => $k 名称 $n
  <.number|.kind ( .prep.in|.refer.it? .ask.index @notlabel ) =>
  n=.number 号 a=.link.and >.number => $n $a
  a=.number b=@further+ 的? 这? @few @piece k=.kind => $a $b 号 $k
  <.number ( .ask.index ) =>
  .ask.all|.ask.each .kind.bus 的? >.kind.load ~@edit => 所有
  ^ n=9|14|24|30|33|39|57|118|300 节点 !~@network >.kind.bus|@branch|.kind.ext_grid|.ask.total|.method|.side|.compare|潮流|最低电压|最高电压|电压最低|电压最高 => $n 节点系统
  联络线|联络线路|联络支路 p=(? >@label|.number => 线路 $p
  .number|.ordinal .ask.index|@piece k=.kind ( .ask.index .prep.to? n=.number ) => $k 索引 $n
  k=.kind .number ( .ask.index .prep.to? n=.number ) => $k 索引 $n
  .ask.name .prep.to? .number|.name 的? k=.kind ( .ask.index .prep.to? n=.number ) => $k 索引 $n
  n=.number a=的|号 节点电价|节点边际电价|节点价格 => $n $a 节点 的 电价
  k=.kind 数 !>.number => $k 数量
  <.ask.index|.ask.name 加|加上 !>.number => 和
  <.unit.kV 侧 => 母线
  几个|多少个 环 => 几个 环路
  从|由 .ask.which .kind.bus 到|至|连到|接到 .ask.which .kind.bus !~.quantity|.analysis|流向 => 连接 哪两个 母线
  <@described @pronoun !<它|其 >.kind =>
  ~@network !<~@element|.kind|.order 它|其 的? !>@out|@edit =>
  它 上面|上 的 >@addable => 该母线 上的
  k=.kind 表 => $k
  @few @piece k=.kind >.name => $k
  a=.name b=@further+ 这? @few @piece k=.kind => $k $a $b
  !<@topped @few @piece k=.kind a=的? q=.quantity? 都|全部|全都|均|同时|一起|各 >@edit|放 => 所有 $k $a $q
  .kind.line l=@label? a=.number 到|至|~ .kind.line? @label? b=.number !>.unit => lines $a to $b
  a=.number 到|至|~|- b=.number 号 .kind.line => lines $a to $b
  <@bus 的 度|度数 => 的 支路 数量
  有|通过|经|经由|由 @branch 直接? r=.relation.connect >的 ~@bus ~.kind.bus !~.ask.whether => $r
  <@element|的 a=.quantity.p|.quantity.q k=.kind.load ~@edit => $k $a
  <.quantity.generation .quantity.p =>
  .quantity.p >.quantity.generation =>
  <@bus 到|至 l=@label n=.number 的? k=.kind.bus => 到 $k $l $n
  <.prep.from l=@label n=.number 的? k=.kind.bus => $k $l $n
  k=.kind c=.ask.count j=.link.and|.mark t=.ask.total >.quantity.p|.quantity.q|.quantity.length|.quantity.capacity => $k $c $j $k $t
  .ask.index .prep.to? n=.number 号 >.kind => $n 号
  l=@label a=.number j=.link.and m=@label b=.number 的? k=.kind => $k $l $a $j $k $m $b
  a=.number b=.unit.kV 的? k=.kind x=_* j=.link.and|, c=.number d=.unit.kV 的 !>.kind => $a $b $k $x $j $c $d $k
  <@out 与|和|跟|同 b=@bus .relation.connect 的 a=.ask.all? k=@branch => $a $k 在 $b
  首端|末端|首|末|终端|始端 的? >@bus|@bracketed !~@branch !~.unit.kV =>
  <.number 兆瓦时 ~@edit !~.kind.storage => 兆瓦 时
  <.number 千瓦时 ~@edit !~.kind.storage => 千瓦 时
  <@bus 流向|送往|送至|流入|流到|送到|输送到|向|往|传输到|送入|流往 >@bus => 到
  以 b=@bus .prep.to .relation.ends 的 >@branch => 与 $b 相连 的
  一端|有一端 .prep.at|.relation.connect b=@bus 的 >@branch => 与 $b 相连 的
  接入|并网|并入|装|挂|安装 !~@size ~@element => 连接
  通过|经|经由|经过 @branch @alsobranch? ~@bus ~@whichbus !~.ask.whether|.relation.path|.ask.count =>
  .quantity.voltage 的 >.quantity.angle =>
  <@branch|@element !<@bus 上的|的? 潮流 >.ask.amount|多大|.unit|.compare|方向 !<~@out|@edit => 的 有功
  负载|负荷 >.compare ~@branch ~.unit.percent !~@edit => 负载率
  <.kind.bus|@branch|.kind.switch 有|共有|各有 多少 >$ => 多少个
  <@branch 加|加上 >@branch => 和
  .kind.bus @label? a=.number 至|~ b=.number !>.unit !~@branch|.relation ~.quantity.voltage|.quantity.angle => buses $a to $b
  <@adding|@out|.action.on 的? 电容 => 电容器
  <~.order k=@branch 的? q=.quantity j=.link.and >.quantity.loss !~@out => $k 的 $q $j 它们 的
  <@extremebus 的|.relation? a=.ask.amount? k=.kind.load !~@edit|@out => , 该母线 的 $k $a
  !<.kind|.ask.index n=.number 节点 >.network => $n 节点系统
  .quantity.loss 的 .quantity.p => 损耗
  <~.order|.compare <^ 每条|每个|每台|各条|各个|各台 .kind 的? >.quantity !~@sweeping => 它们 的
  !<@topped .number @piece k=.kind 中|里|里面|当中|之中 >.mark|.order|.quantity|.ask.which !~.name => $k
  <.number 个 >.unit =>
  <@element .mark 看|看看|看下|查|查看|观察|关注 >@element => ;
  <@element 多少 负载 => 的 负载率
  场景|工况|方案|方式|区域 .number !>.unit|@piece|.ask.index|.kind|.mark|.link.and => ?
  !<@edit|@out|.prep.to 一半 的? >.kind.load|.quantity.length => ?
  ~.network.example_multivoltage 低压网|低压网络|低压电网|中压网|中压网络|中压电网 => ?
  !~@sweeping|.option|.method 各种|每种|不同 工况|方式|场景 => ?
  k=.kind.load x=.ask.count? m=.mark t=.ask.total? q=.quantity.p|.quantity.q <~.ask.count|.ask.amount !~@element >.ask.total|.ask.amount|.unit => $k $x $m $k $t $q
  k=.kind.load t=.ask.total a=.ask.amount m=.mark >.quantity.p !~@element => $k $t
  a=.quantity.p j=.link.and b=.quantity.q k=.kind.load !~@edit => $k $a $j $b
  .ask.index a=.number 到|至 .ask.index? b=.number 两? .kind.bus .compare.within_after? => 母线 $a 到 母线 $b
  n=.number 号 .ask.index >.kind => $n 号
  <@element|) 设定|设置|整定|给定 的 >.quantity =>
  .quantity.loss a=.ask.amount u=.unit 的? .quantity.p => 损耗 $a $u
  ~@branch <.unit.percent 的? 负载|负荷 >$ ~.ask.amount !~@edit => 负载率
  装|安装|装设|配 >.ask.count =>
  <.kind.bus 脱网 => 失电
  !~@branch|.kind.source|.unit.km ~@network 首端 >.quantity.voltage ~@edit => 平衡节点
  <.kind.bus|@branch .ask.each 多少 >$ ~.link.and => 多少个
  k=@branch|.kind.bus q=.quantity.loading|.quantity.voltage .mark c=.compare v=@value 的 !>.kind !~@element => $k $q $c $v

  # Questions
  <.state|.unit|.number|.kind 没|没有|不|否 >$ !>.link => 吗
  设定|设置|设|整定|设成|定为 的? .prep.to? a=.ask.amount => $a
  如有|若有|如果有 >请|列出|给出|注明|则|就|.mark => 有的话
  通过|过|承受|经受|经受住|符合 >.analysis.contingency => 满足
  ~.analysis.contingency <.ask.whether|能 通过 >$|吗 => 满足
  <.kind <~.compare|.state|比 .mark >.ask.count|.ask.which !>@others =>
  ^ a=@out|.action.on b=@subject >.ask.whether|.kind|.quantity|.order|.ask.which|.ask.count|有 => $a $b 后
  <^ .state 的话 <~.ask.whether => 有的话
  .state.radial|.state.meshed 还是 .state.radial|.state.meshed => 是否 辐射状
  .state.converged >.quantity.iterations =>
  <.ask.whether 装|安装|装设|配 >@addable =>
  .prep.at? 第几|几|多少 档|挡 !~.quantity.tap !~@edit => 的 档位
  第几 档|挡 => 多少
  恢复|回升|提升|改善 到|至 >.ask.amount|几|多大 => 到
  停|黑|丢|掉 a=.ask.count k=.kind.bus => $a $k 失电
  少|多 损耗 >.ask.amount => 损耗 变化
  !>@bus e=@element 的? 下游 !~@out => $e 停运 后 失电
  下游 ~@out ~.state.unsupplied =>
  ^ !<.link.if !~如果|若|要是|假如|一旦 a=@quiet* b=.compare|.state c=@quiet* >就|则|的话 ~@edit !<~.ask.whether|.ask.which|@edit|@out => 如果 $a $b $c
  <@element w=.ask.whether 处于? .action.on 状态? >$ => $w 在运
  <@element w=.ask.whether 处于? .action.off 状态? >$ => $w 未投运
  多少 >.kind.bus|@branch|.kind.switch ~.state|.compare !>@summed => 多少个
  .quantity.loss a=.ask.amount .quantity.p => 损耗 $a
  .quantity.loss a=.ask.amount .quantity.q => 无功损耗 $a
  !~@element 开环 运行? >.ask.whether|的 ~.ask.whether => 辐射状
  !~@element 闭环|合环 运行? >.ask.whether|的 ~.ask.whether => 环网
  系统|网络|电网 的? .quantity.loss !>.order|.compare|的 => 网损
  .link.if a=@quiet* v=@edit|@out b=_* 后|之后|以后|时 >@tested ~则|就|那么 => $a $v $b 后 , 如果
  <~除非 否则|不然 =>
  <.quantity.q|.quantity.p|.quantity.angle .prep.to|是 负|负数|负值 !~@branch => 低于 零
  <.quantity.q|.quantity.p|.quantity.angle .prep.to|是 正|正数|正值 !~@branch => 高于 零
  占 >@inunit =>
  <.state 吧 >$ => 吗
  <.quantity.voltage|.ask.all 正常 >吧|吗|$ => 合格 吗
  <.analysis.contingency a=.ask.whether 过|行|通过|满足 >$ => $a 满足
  <@element a=.ask.whether 过|超 >$ => $a 过载

  能不能|能否|可否|可不可以 v=.action.off e=@element >$ !~.quantity|.order|.state|.compare|.ask.which|.analysis => $v $e , 是否 安全
  b=@bus 能|可以|能不能|能否|还能 再? 接入|接|带|并网|接纳 a=@size 的? k=.kind.load|.kind.sgen? 吗? >$ ~.unit.MW|.unit.kW ~.ask.whether !~.quantity|.order|.compare => $b 是否 可接入容量 $k $a
  <~.action.on <@element 能|可以 恢复 吗 => , 是否 所有 母线 带电
  上去|上来 还是 下来|下去 => 变化
  .action.up|.action.down 还是 .action.up|.action.down >$ !~@size => 变化
  变 了 >吗|没有|没 => 变化

  # Comparisons and rankings
  比 a=@value 还|更? @more => 高于 $a
  比 a=@value 还|更? @less => 低于 $a
  <.quantity|.kind 过 >@size => 超过
  多|高|大 >@size => 增加
  <~比|较 高出 >@share ~.kind.load !<~.ask.which|.ask.whether|.ask.count => 增加
  少|低|小 >@size => 减少
  倒数 a=.ordinal @more|@less? => $a 最低
  q=.quantity .ask.rank? .prep.at? a=.ordinal 高|大|多|重? !>@less|.order @piece? => $q $a 最高
  a=.ordinal 高|大|多|重 => $a 最高
  a=.ordinal 低|小|少|轻 => $a 最低
  a=.ordinal 严重 => $a 最严重
  q=.quantity .ask.rank? .prep.at? 前 n=.number @piece? 高|大|重? 的? !>@ordered => $q 最高 的 $n 个
  前 n=.number 大|高 !>@ordered => 最大 的 $n 个
  <~.ask.which ~@element 更|较|比较 严重|危险|差|糟|糟糕|恶劣 => 最严重
  <~.ask.which ~@element 更|较|比较? 高|大|多|重 一些|一点|些? >$|.mark => 最高
  <~.ask.which ~@element 更|较|比较? 低|小|少|轻 一些|一点|些? >$|.mark => 最低
  <~.ask.which|比 更|较|比较? 高|大|多|重 一些|一点|些? >$|.mark|吗 => higher
  <~.ask.which|比 更|较|比较? 低|小|少|轻 一些|一点|些? >$|.mark|吗 => lower
  .ask.rank? 第一 @piece? 的? @pronoun? !>.kind|次|.number !~@network ~@edit => 它们 最严重
  .ask.rank .prep.at? a=.ordinal @piece? !>.order 的? @pronoun? !~@network ~@edit => 它们 $a 最严重
  前 n=.number @piece? 重载 的? k=@branch => 负载率 最高 的 $n 个 $k

  # Edits
  把|将 @bus 的 >@out => ?
  <@element 的? 上限 >@edit ~.kind.gen ~.unit.MW|.unit.kW => 有功上限
  <@bus 额外|再? 带上|多带 >@size !~@addable => 新增 负荷
  <@bus 额外 带|承担 >@size !~@addable => 新增 负荷
  <那里|那儿|这里|此处|该处 .action.up >@size ~@addable => 新增
  <.kind|.quantity|@element 多|高|大 一点|一些|点|些|一点点 !~.ask.which => 增加
  <.kind|.quantity|@element 少|低|小 一点|一些|点|些|一点点 !~.ask.which => 减少
  <.kind.load|.ask.all 比|较|相比|相对|相对于|比起 基态|原来|当前|现在|目前|原始值|基准值|原值|基准|之前? v=.action.up|.action.down >@size => $v
  !<@value 之上|之下 =>
  <.kind.load|.quantity.p|.quantity.q|.quantity.generation 的? 增幅|涨幅|增长率|增量|增加量|增长量 .prep.to? >@size => 增加
  <.kind.load|.quantity.p|.quantity.q|.quantity.generation 的? 降幅|跌幅|下降率|减少量|下降量 .prep.to? >@size => 减少
  a=@size 的 增量|增幅|涨幅 => 增加 $a
  a=@size 的 降幅|跌幅 => 减少 $a
  <@size 的 幅度 =>
  <@load a=的? q=.quantity? .kind.load !>@id => $a $q
  用电量 >@edit ~.unit.percent|.unit.times => 负荷
  <@element 两侧|两端|两头 的? .kind.switch >@out =>
  不计|不考虑|忽略|无 e=@element >.link.when !~.analysis.contingency => 断开 $e
  有无 e=@element >.link.when|的 => 断开 $e 前后
  <@element .action.on .link.and .action.off @few? 种? 情况下|情况|时 => 停运 前后
  v=@switched 前|之前|以前 .link.and @switched? 后|之后|以后 => $v 前后
  ~前后 分别 !~@further =>
  <@size ( >.kind|@element >@held => ,
  <.kind.gen ( .negation .kind.ext_grid ) ~@edit =>
  <.mark 另外 => 同时
  <@powers *|× >.number ~@network => 乘以
  <@powers .prep.to >@usual|@size ~@network ~@edit|@out !<@adding !~.ask.whether => 设为
  <@subject|.kind .action.set .prep.to? a=@out|.action.on 状态 => $a
  断线|停运 故障 => 跳闸
  .action.up >.prep.an ~@bus ~@addable ~@size !~.unit.step|.quantity.parallel => 新增
  a=.unit.MW|.unit.kW 的? .quantity.p j=.link.and >@size => $a $j
  容性 的? 无功|无功补偿|补偿|无功功率 => 电容器
  感性 的? 无功|无功补偿|补偿|无功功率 => 电抗器
  .kind.shunt ( 容性 ) => 电容器
  .kind.shunt ( 感性 ) => 电抗器
  .action.down 到|至 a=@value b=.compare => $a $b
  .action.up 到|至 a=@value b=.compare => $a $b
  ^ a=@network* b=@subject c=的? d=.quantity? l=.link.if|假如|假设 => $l $a $b $c $d
  <@subject|.kind 一 a=@out 就|便? => $a
  <@element|.kind 一? 跳 !>.number => 跳闸
  k=@branch|.kind.gen l=@label? n=.number 跳 => $k $l $n 跳闸
  跳|掉|少了|没了|缺了|缺少 >@element => 断开
  掉 了 >.link.when => 跳闸
  加 a=到|至 >@size => 增加 $a
  放|摆 a=.prep.to >.number => 调 $a
  !<@adding 放|配置|配|建|上|装有|设置|接|接了|接上|并|并联|并联上 !>@added >.prep.an|@size ~@addable !<.ask.which !~.analysis.hosting ~@bus|.refer.it !~.kind.source => 新增
  改 a=停|断|断开|停运|切除|退出|合 => 转而 $a
  <~@edit !<@subject|.kind @edit 之前|以前|前 .link.and @edit 之后|以后|后 => 前后
  <比|较|与|和|跟|比起|相比|相较|相较于|相对于 @edit 前|之前|以前 => 之前
  <~@edit !<@subject|.kind|@edit @edit .ask.compare <前后|接入前后|加装前后|安装前后|并网前后|新增前后|投入前后|投运前后|合上前后|闭合前后|合闸前后 => 前后
  <~@edit <^ @edit 完|好? 后|之后|以后 的? =>
  处于|.prep.to? .action.on|运行 状态 ~.ask.count|.ask.which !~.ask.whether|.quantity|.order|.analysis => 在运
  处于|.prep.to? .action.off 状态 => 未投运
  改成|改为|换成 >@edit => 转而
  <~@element 再? .action.add|.action.up|并|并联|并上 一回|一条|1回|1条 @alike* 的? .quantity.parallel? .kind.line? >$|呢 => 增加一回并联线路
  各自 >@out => 分别
  ^ a=@quiet+ !<^ 同时 >.action => $a
  <.prep.to @usual >@value =>
  取|按|取为|只有|仅为|为|是 @usual >@size => 设为
  <.kind.load|.ask.all|.quantity.p|.quantity.q|.quantity.generation 取|只有|只剩|仅有 >@share => 设为
  除|除了 a=@elements|.kind 以外|之外 => 除 $a
  a=.number b=.unit.Mvar|.unit.kvar 的? 补偿|无功补偿|无功补偿装置 ~.action.add|投|投入 !~感性|.order.max => $a $b 电容器
  ^ 恢复 >$ !>.link !~@network => 撤销
  ^ 改动|修改|操作? .ask.all 恢复|撤销|取消|还原|撤回 >$ => 重置
  ^ 改动|修改|操作 >.refer.reset|.refer.undo =>
  逐条|依次|逐一|轮流|挨个 断线 => 逐条 断开 线路
  a=.link.and b=.quantity 都|均 >@edit => $a $b
  k=.kind.load 的? 水平|倍率|倍数|系数|比例 .action.set? .prep.to|取|是 n=.number !>.unit|@further !~.analysis.timeseries => $k 乘以 $n
  n=.number 的 系数|比例|倍数|倍率 => $n 倍
  ^ a=@network* .prep.at? s=@size 的? k=.kind.load 下|时 !~@edit => $a $k 设为 $s 后
  <~@edit|@out 的 基础上|基础之上 => 后
  <.number|) (|,? 滞后|感性 )? ~.quantity.power_factor =>
  <@bus|处 注入 >@size !~.analysis|.ask.each => 接入
  .state.in_service .action.set? .prep.to False|false|0 => 停运
  .state.in_service .action.set? .prep.to True|true => 投运
  <@element 不在|不存在 的? >.link.when|$ => 停运
  没有|缺少|不含|不带 e=@element >.link.when => 断开 $e
  <@opening a=@network* !>@bus b=@owner 发|带|按|取|只发|只带|变为|变成 >@size ~@network !~.ask.whether|.analysis.short_circuit|.quantity.ikss => $a $b 设为
  k=.kind l=@label? a=.number .link.and .kind? @label? b=.number 的? q=.quantity? 分别 v=@edit p=.prep? x=@size .link.and y=@size => $k $l $a $q $v $p $x , $k $l $b $q $v $p $y
  k=.kind l=@label? a=.number .link.and b=.number .link.and c=.number 的? q=.quantity? 分别 v=@edit p=.prep? x=@size .link.and y=@size .link.and z=@size => $k $l $a $q $v $p $x , $k $l $b $q $v $p $y , $k $l $c $q $v $p $z
  <.ask.all .action.off 的 >.kind.line|.kind.switch|.kind.trafo ~.action.on !~.ask.count|.ask.which =>
  e=@element v=@out 的 !>$|.kind|.analysis !~.analysis.lodf|.analysis.restoration|.ask.which !<~.ask.each => $e $v 后
  <~@size <@bus|@addable|@size 使|让|导致|造成|引起|使得 !<~.ask.which|.ask.count|.compare !~.analysis >@element|.quantity|.order|.ask.total|.kind => 后
  <@element 停运前|断开前|退出前|跳闸前|故障前 .link.and @switched? 后|之后|以后 => 停运 前后
  拉 >@element => 断开
  !<@element|.ask.all|.ask.each|的 k=.kind.load|.kind.gen|.kind.sgen|.kind.trafo|.kind.line 的? q=.quantity .ask.all >@edit => 所有 $k 的 $q

  # Limits
  下限 .prep.to? a=@value .link.and|, 上限 .prep.to? b=@value !~@edit => 限值 $a 到 $b
  上限 .prep.to? b=@value .link.and|, 下限 .prep.to? a=@value !~@edit => 限值 $a 到 $b
  .link.if? q=.quantity? .compare a=@value 就|则? 算|算是|算作|视为|为|即为|属于|定义为|记为|认为是 重载|.state.overloaded|.state.violated|.state.undervoltage|.state.overvoltage >$ => $q 限值 $a
  ^ 标准|判据|要求 是|为|取|按 .kind? .quantity? .compare.lte? >@value => 限值
  <@value .prep.to|的|作|当 @bound|重载标准|重载 => 限值
  ~.state !~@element @bound .action.set? .prep.to|.prep.in? >@value => 限值
  重载 的? 标准|判据|.ask.limit .action.set? .prep.to|.prep.in? >@value => 限值
  超出|超过|高于|越过|越|突破 其|各自|自身? 的? 电压上限 !>.number => 过电压
  低于|跌破|越过|越|超出 其|各自|自身? 的? 电压下限 !>.number => 低电压
  ~.ask.limit 重载 => 过载
  ~.state.violated .compare.lte|.compare.gte >@value => 限值
  ~.state.violated .prep.at? a=@value .compare 算|为|视为|算作|才算 .state.secure => 限值 $a
  .prep.at !<.number|.unit a=@size 以内|之内|内 !~正负|± => 不超过 $a
  ^ !~@network|.kind|@element 上限|下限|标准 v=.action.set|.action.up|.action.down|放宽|收紧? >.prep.to => 限值
  <.ask.limit 放宽|收紧|放松 >.prep.to !~@element =>
  !~@network .mark? 剩|剩下|有 .ask.which|.ask.count >$ <~.ask.limit !~.kind|.state =>
  电压偏差|电压偏移 >.ask.limit =>
  .link.if a=@stated* l=.ask.limit b=@stated* >$ ~.state !~@element => $a $l $b

  # Follow-ups
  ^ 把? 它 >@edit ~该母线 ~.unit.MW|.unit.kW !~@addable|@element => 该母线 的 负荷
  <@network 也 >$ => 呢
  ^ !~@network 百分比|比例|幅度 .ask.amount? >$|呢 !~.quantity|.kind|.order|.state => 变化 百分之多少
  v=@out|.action.on 的 是 e=@element => 转而 $v $e
  如果是|若是 >@edit|@out|@element|.number|.method|.option|.kind|@network => 如果
  ^ 不 @out @subject >.mark ~@edit !~@network => 撤销
  打开 它 !~@network => 打开 该开关
  前 n=.number 名 => 前 $n 个
  这|那|上述|以上|前面|上面 @few|.number @piece k=.kind => 这些 $k
  ^ r=.relation.ends|.relation.neighbours !~@element|@branch|@network|@pronoun => 它 的 $r

  # Outage studies
  .ask.which @branch @out 造成|导致|引起 的 >$ !~@network|.order|.state => 哪个 故障
  <@out 所? 造成|导致|引起|带来|引发|产生 的 !>$ => 后
  c=@ranked k=@branch|.kind.gen 的? 一旦? .ask.each? .action.off 后|之后|时? 就? >.state|.kind|.quantity|造成|导致|引起|使|带来|形成 ~.state|.compare => $c $k 故障
  ^ n=@network* .mark? @out 后|之后|时 a=@quiet+ 的 k=@branch|.kind.gen .ask.total? c=@ranked !~@element => $n $c $k 故障 $a
  .state.islanding|.kind.island 的? .kind? @out? 就|则? .negation.except|.negation.except_after|不要|不看|去掉|除去|除掉 >$|) => 不计解列
  ~.analysis.contingency a=.ask.count|.ask.which 情况|情形|工况|场景 => $a 故障
  使|让|导致|造成|引起|使得 a=_+ <~.order 的 @pronoun? k=@branch|.kind.gen? 故障|停运|开断|事故 !>后 => 哪个 $k 故障 导致 $a
  .analysis.contingency (|, k=@branch|.kind.gen >)|$ => $k 的 N-1
  .ask.any .prep.an|@piece? k=@branch|.kind.gen .action.off => 任一 $k 跳闸
  .action.off .ask.any .prep.an|@piece? k=@branch|.kind.gen => 任一 $k 跳闸
  e=@elements .mark? .ask.which @piece? .kind? @out !~.ask.each => $e 分别 停运 , 哪个 故障
  e=@elements .mark? @out .ask.which @piece? !~.ask.each => $e 分别 停运 , 哪个 故障
  ^ a=_+ <~.order 的 @out .ask.which k=.kind? >$ => 哪个 $k 故障 导致 $a
  !<~@element a=.analysis.contingency n=@aside* @out e=@element >$ !~.ask.each|.ask.all|@sweep => $e 的 $a $n
  <@element|.kind|.number .ask.each >.analysis.contingency =>
  e=.ask.each v=@out l=@elements => $l $e $v
  使|让|导致|造成|引起|使得|引发 a=@quiet+ 的 k=@branch|.kind.gen? 的? @out .ask.total? c=.ask.count|.ask.which >$ => $c $k 故障 导致 $a
  ~.analysis.contingency 使|让|导致|造成|引起|使得|引发 a=@quiet+ 的 k=@branch|.kind.gen .ask.total? c=.ask.count|.ask.which >$ => $c $k 故障 导致 $a
  <.ask.which 使|让|导致|造成|引起|使得|引发 a=@quiet+ 的 k=@branch|.kind.gen? 的? @out >$ => $k 故障 导致 $a
  <.ask.which|.ask.count k=@branch|.kind.gen 不满足|通不过|不通过|过不了 a=.analysis.contingency => $k 故障 导致 越限 $a
  <@out|后 对 q=.quantity.voltage|.quantity.loading 的? 影响 最大|最严重 <~.ask.which => 最严重 的 $q
  .prep.at? 统计|看|考虑? 不 .state.islanding 的 k=@branch !>.analysis.contingency|@out => $k N-1 不计解列
  统计|看|考虑? 不 .state.islanding 的 @out? => 不计解列
  e=@elements 这? @few @piece|种 故障|停运|开断|预想故障 => $e 分别 停运
  ~@sweeping <~.order @pronoun 故障 => 哪个 故障
  ~@sweeping <~.order <^ @pronoun|@out|的 的? .ask.which? @branch 的? .ask.index|.ask.name? >$ => 哪个 故障
  ~@sweeping <.ask.which|@out 对 的? 影响 最大|最严重 => 最严重

  # Paths
  <~@bus 经过|途经|所经 .ask.which .kind.bus|.kind.branch|.kind.line ~到|至 => 路径
  几|多少 步 => 几 跳
  距|离|距离 >@bus ~.unit.hop =>
  a=@bus 到|至 n=.number !>.unit|号|.kind|.number ~@branch|.relation.path|.relation.distance|.unit.km|.unit.hop => $a 到 母线 $n
  <~@route 隔|相隔|间隔|隔着|隔了 >.ask.count !~.relation.path => 路径
  从|由 a=@bus .mark? x=_+ 到|到达|抵达|走到 b=@bus ~.ask.count !~@route => 从 $a 到 $b $x
  <~@route .mark? 沿途|途中|中间 >.ask.which => 路径
  <@route 经过|途经|所经 的 .kind.bus|@branch => 路径

  # Margins and distances
  离|距|距离 >@network|@bus|.kind.ext_grid|.kind.source ~.relation.farthest => 从

  # These join clauses, where 和 joins nouns.
  .mark 以及|还有 => ,
  <@size a=的? k=@addable 、 >.kind|@element => $a $k ,
  的? 且|并且|而且|同时|并|与此同时 !>.compare|.quantity.p|.quantity.q|@ofsize => 但
