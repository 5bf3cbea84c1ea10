# Chinese constructions, and the plainer words that they mean: pattern => meaning. Rules apply in
# order, to the tokens of the other files. Fillers between the terms of a pattern are passed over.
#
#   离|距             either word, as it was written
#   .kind  .kind.bus  any token of a class, or of one meaning
#   @element          one of the parts below
#   _                 any token inside a clause
#   ^  $              the start and the end of a clause
#   x?  x*  x+        optional, or repeated
#   a=x               x, which the meaning can copy as $a
#   >x  <x            x comes next, or just before, and stays as it is
#   ~x  <~x           x is anywhere in the question, or anywhere before
#   !>x  !<x  !~x     it is not
#
# A word that is listed only here is unknown anywhere else, so the question is declined.

parts:
  size: [.number .unit, 百分之 .number]
  value: [.number .unit?, 百分之 .number]
  label: [.ask.index|.ask.name .prep.to?]
  element:
    - .kind @label? .number|.name !>.unit
    - .number .ask.index .kind
    - "@label .number|.name 的? .kind"
    - .name
  bus: [.kind.bus @label? .number|.name, .number .ask.index .kind.bus, "@label .number|.name 的? .kind.bus"]
  subject: ["@element", .refer.it|.refer.them .kind?]
  network: [.network|.tag|.sized]
  branch: [.kind.line|.kind.trafo|.kind.branch]
  addable: [.kind.load|.kind.gen|.kind.sgen|.kind.shunt|.kind.capacitor|.kind.reactor|.kind.storage|.quantity.c]
  edit: [.action.add|.action.set|.action.up|.action.down|.action.on|.action.off|.action.scale]
  out: [.action.off|.action.outage]
  piece: [个|条|台|回|根|段|座|组|处|名|位|项]
  more: [高|大|多|重|长]
  less: [低|小|少|轻|短]
  alike: [同型号|同参数|同规格|相同|同样|一样|型号|参数]
  asked: [.ask.which|.ask.amount|.ask.count|.ask.whether]
  plain: ["!>.number|.name|.action|.kind|.option|.method|.order|.compare|.negation|.ask|@network _"]

rules:
  # Asides
  - ^ 为了|为的是 @plain+ >.mark =>
  - ^ 为 >校验|校核|编制|验证|选择|评估|便于|方便|了解|核对|完成|撰写 @plain+ >.mark =>
  - 打 a=.action.scale => $a
  - ^ 那 !>@piece|几|两|三|些|时|里|儿|边|么|点|种|样 =>
  - .mark a=.ask.whether >$ => $a

  # Networks and elements
  - ^ n=9|14|24|30|33|39|57|118|300 节点 !~@network >.kind.bus|@branch|.kind.ext_grid|.ask.total|.method|.side|.compare|潮流|最低电压|最高电压|电压最低|电压最高 => $n 节点系统
  - 联络线|联络线路|联络支路 >@label|.number => 线路
  - <.ask.index 联络线|联络线路|联络支路 => 线路
  - .number|.ordinal .ask.index|@piece k=.kind ( .ask.index .prep.to? n=.number ) => $k 索引 $n
  - k=.kind .number ( .ask.index .prep.to? n=.number ) => $k 索引 $n
  - .ask.name .prep.to? .number|.name 的? k=.kind ( .ask.index .prep.to? n=.number ) => $k 索引 $n
  - n=.number a=的|号 节点电价|节点边际电价|节点价格 => $n $a 节点 的 电价
  - k=.kind 数 !>.number => $k 数量
  - <.ask.index|.ask.name 加|加上 !>.number => 和
  - <.unit.kV 侧 => 母线
  - 几 个? 环 => 几个 环路
  - <.kind.load|.kind.gen|.kind.sgen 的 >.quantity.p|.quantity.q ~@edit =>
  - 从|由 .ask.which .kind.bus 到|至|连到|接到 .ask.which .kind.bus !~.quantity|.analysis|流向 => 连接 哪两个 母线

  # Questions
  - <.state|.unit|.number|.kind 没|没有|不|否 >$ !>.link => 吗
  - 设定|设置|设|整定|设成|定为 的? .prep.to? a=.ask.amount => $a
  - 如有|若有|如果有 >请|列出|给出|注明|则|就|.mark => 有的话
  - 通过|过|承受|经受|经受住 >.analysis.contingency => 满足
  - ~.analysis.contingency <.ask.whether|能 通过 >$|吗 => 满足
  - <.kind <~.compare|.state .mark >.ask.count|.ask.which =>
  - ^ a=@out|.action.on b=@subject >.ask.whether|.kind|.quantity|.order|.ask.which|.ask.count|有 => $a $b 后
  - <^ .state 的话 <~.ask.whether => 有的话

  # Comparisons and rankings
  - 比 a=@value 还|更? @more => 高于 $a
  - 比 a=@value 还|更? @less => 低于 $a
  - <.quantity|.kind 过 >@size => 超过
  - 多|高|大 >@size => 增加
  - 少|低|小 >@size => 减少
  - 倒数 a=.ordinal @more|@less? => $a 最低
  - q=.quantity .ask.rank? .prep.at? a=.ordinal 高|大|多|重? !>@less|.order @piece? => $q $a 最高
  - a=.ordinal 高|大|多|重 => $a 最高
  - a=.ordinal 低|小|少|轻 => $a 最低
  - a=.ordinal 长 => $a 最长
  - a=.ordinal 严重 => $a 最严重
  - q=.quantity .ask.rank? .prep.at? 前 n=.number @piece? 高|大|重? 的? !~.order => $q 最高 的 $n 个
  - 前 n=.number 大|高 !~.order => 最大 的 $n 个
  - <~.ask.which ~@element 更|较|比较? 高|大|多|重 一些|一点|些? >$|.mark => 最高
  - <~.ask.which ~@element 更|较|比较? 低|小|少|轻 一些|一点|些? >$|.mark => 最低
  - <~.ask.which ~@element 更|较|比较 严重|危险|差|糟|糟糕|恶劣 => 最严重
  - 更 高|大|多 => higher
  - 更 低|小|少 => lower

  # Edits
  - ^ a=@network* b=@subject c=的? d=.quantity? l=.link.if|假如|假设 => $l $a $b $c $d
  - <@subject|.kind 一 a=@out 就|便? => $a
  - <@element 跳 => 跳闸
  - 跳|掉|少了|没了|缺了|缺少 >@element => 断开
  - 掉 了 >.link.when => 跳闸
  - 加 a=到|至 >@size => 增加 $a
  - 放|摆 a=.prep.to >.number => 调 $a
  - 放|配置|配|建|上|装有|设置|接|并 !<.relation !~@edit >.prep.an|@size ~@addable !~.ask.which !~.analysis.hosting ~@bus|.refer.it !~.kind.source => 新增
  - 改 a=停|断|断开|停运|切除|退出|合 => 转而 $a
  - <~@edit !<@subject|.kind @edit 之前|以前|前 .link.and @edit 之后|以后|后 => 前后
  - <~@edit <^|比|较|与|和|比起|相比 @edit 前|之前|以前 => 之前
  - <~@edit <^ @edit 完|好? 后|之后|以后 的? =>
  - <@subject 处于|.prep.to? a=@out 状态 => $a
  - 处于|.prep.to? .action.off 状态 => 未投运
  - 改成|改为|换成 >@edit => 转而
  - <~@element 再? .action.add|.action.up|并|并联|并上 一回|一条|1回|1条 @alike* 的? .quantity.parallel? .kind.line? !>@value ~@branch => 增加一回并联线路
  - 各自 >@out => 分别

  # Limits
  - 标准|判据|要求|上限|界 是|为|取|按 >@value|.quantity !<.quantity|.kind|@element => 限值
  - <@value .prep.to|的 标准|判据|界|上限|重载标准|重载 => 限值
  - 超出|超过|高于|越过|越|突破 其|各自|自身? 的? 电压上限 !>.number => 过电压
  - 低于|跌破|越过|越|超出 其|各自|自身? 的? 电压下限 !>.number => 低电压
  - ~.ask.limit 重载 => 过载
  - ~.state.violated 不能超过|不得超过|不许超过|不应超过|不允许超过|不能低于|不得低于|不应低于|不允许低于|不得高于|不能高于 => 限值
  - ~.state.violated .prep.at? a=@value .compare 算|为|视为|算作|才算 .state.secure => 限值 $a

  # Outage studies
  - .state.islanding|.kind.island 的? .kind? @out? 就|则? .negation.except|.negation.except_after|不要|不看|去掉|除去|除掉 >$|) => 不计解列
  - ~.analysis.contingency a=.ask.count|.ask.which 情况|情形|工况|场景 => $a 故障
  - 使|让|导致|造成|引起|使得 a=_+ <~.order 的 k=@branch|.kind.gen? 故障|停运|开断|事故 !>后 => 哪个 $k 故障 导致 $a

  # Paths
  - <~@bus 经过|途经|所经 .ask.which .kind.bus|.kind.branch|.kind.line ~到|至 => 路径
  - <@bus 去|往|通往|通向|前往 >@bus => 到
  - 几|多少 步 => 几 跳
