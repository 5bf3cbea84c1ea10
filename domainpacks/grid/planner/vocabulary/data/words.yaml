# class -> meaning -> phrases, separated by commas. docs/questions.md explains the classes.
#
# The longest phrase wins. Letter case, hyphens, underscores and plurals do not
# matter, and an unlisted -ed, -ing or -ly form counts as its stem. (a|b) is
# either word, and (a|) makes one optional.

method:
  ac: ac, alternating current, full ac, newton raphson, newton, nr, 交流, 牛顿法, 牛拉法, 牛顿拉夫逊(法|)
  dc: dc, linearised, linearized, 直流, 直流法

option:
  q_limits: >-
    (enforce|enforcing|respect|respecting|apply|applying|consider|considering|honour|honor|include|including) (the|) (generator|gen|) (q|reactive|reactive power|var|mvar) limit,
    (generator|gen|) (q|reactive|reactive power|var|mvar) limit (enforced|on|enabled|respected|applied|active|considered|enforcement|are enforced|switched on|turned on),
    with (generator|gen|) (q|reactive|reactive power|var) limit (enforced|on|enabled|respected|applied|), enforce q lim (= true|), qlim, pv pq switching, pv / pq switching,
    (考虑|计及|计入|启用|开启|强制|施加|打开)(发电机|机组|)(的|)无功(功率|出力|)(限值|限制|上下限|约束|越限|极限)
  no_q_limits: >-
    (ignore|ignoring|without|no|without enforcing|not enforcing|neglecting) (the|) (generator|gen|) (q|reactive|reactive power|var) limit,
    (with|) (generator|gen|) (q|reactive|reactive power|var) limit (off|switched off|turned off|ignored|disabled|not enforced|are not enforced), enforce q lim = false,
    (不考虑|不计|忽略|不计及|不启用)(发电机|机组|)(的|)无功(功率|出力|)(限值|限制|上下限|约束|越限|极限)
  distributed_slack: distributed slack, 分布式平衡(节点|机|), 分布式松弛
  power_limits: (apparent power|mva) (flow|branch|line|) limit, 视在功率(限值|约束)
  flat_start: flat start, 平启动, 平直启动
  tap_control: (automatic|auto) tap (control|changer|changing), tap control, 自动调压, 自动调档
  three_phase: three phase, 3 phase, 3 ph, 3 p, threephase, lll, l l l, 3 φ, 三相
  unbalanced: unbalanced, asymmetric, asymmetrical, per phase, each phase, 不对称, 各相, 分相, 每相
  2ph: (two|2) (phase|ph), phase to phase, line to line, l l, ll, line line, phase phase, 两相, 二相, 相间
  1ph: (single|one|1) (phase|ph) (to|) (earth|ground|), (single|) (line|phase) to (earth|ground), slg, l g, lg, 1 φ, 单相(接地|)
  2ph_earth: (two|2|double) (phase|ph|line) (to|) (earth|ground), llg, l l g, dlg, 两相(短路|)接地
  max_case: (max|maximum) case, case = max, 最大(运行|)方式, 大方式
  min_case: (min|minimum) case, case = min, 最小(运行|)方式, 小方式
  typical_values: (typical|default|standard) (value|data|parameter|source data) (for missing data|), (缺失数据采用|)典型(值|参数|数据)
  skip_islanding: >-
    (skip|skipping|ignore|ignoring|exclude|excluding|leave out|leaving out|except|without|omit|omitting) islanding (outage|case|one|contingency|),
    non islanding, (不计|忽略|跳过|排除|不含|不考虑|不包括)(解列|孤岛)
  constant_pf: (constant|same|fixed|unchanged) (power factor|pf), power factor (constant|unchanged|fixed), 功率因数(保持|)不变, 恒功率因数, 等比例, 同比例
  unity_pf: unity (power factor|pf), (pf|power factor|cos phi|cosphi) (=|of|) (1|1.0), 单位功率因数, 功率因数(为|=|)(1|1.0)
  support: >-
    to (raise|support|boost|lift|improve) (the|its|) voltage, (for|as) voltage support, (以|来|用于)(提高|抬高|支撑|提升)电压
  ac_state: (current|present|existing) operating (point|state|condition), 当前运行(点|状态)
  scaled: >-
    (with|including|counting|after|applying|ignoring|without|before) (the|) scaling (factor|column|) (applied|included|), scaling (applied|included),
    (计入|考虑|含|计及|乘以|按)(scaling|缩放)(系数|因子|)
  high_load: (high|heavy|peak) load (case|scenario), high load, 高负荷(场景|工况|方式|), 大负荷(场景|工况|方式)
  high_generation: high (generation|feed in|infeed) (case|scenario|), (高|大)发电(场景|工况|方式|), 高出力(场景|工况|方式)
  ward: ward
  xward: xward, (extended|x) ward, 扩展 ward
  rei: rei
  unrestorable: with no tie
  seed: (random|) seed, (随机|)种子
  simulated: (simulated|synthetic|noisy) measurement, (模拟|仿真)(的|)量测
  boundary: boundary, 边界
  internal: internal, 内部
  no_capacitance: (no|zero|without|negligible|neglecting|ignoring|ignore|neglect) (line|shunt|) (capacitance|charging), (不计|忽略|无|不考虑)(线路|)(对地|)(电容|充电功率), (line|shunt|) (capacitance|charging) (is|) (neglected|ignored|negligible), 电容(忽略不计|不计|忽略)

kind:
  bus: bus, busbar, bus bar, node, busses, 母线, 节点
  pq_bus: pq (bus|node), pq (节点|母线)
  line: line, cable, (transmission|overhead|power|feeder) line, 线路, 线, 电缆, 输电线(路|), 架空线(路|)
  trafo: transformer, trafo, xfmr, xfr, (two|2) winding transformer, power transformer, 变压器, 主变, 配变, (双|两)绕组变压器
  trafo3w: (three|3) winding (transformer|trafo), trafo 3 w, 三绕组变压器
  branch: branch, 支路
  load: load, demand, demand point, load point, consumer, customer, data (centre|center), (ev|) charging (station|park|hub), ev charger, factory, heat pump, electrolyser, electrolyzer, smelter, industrial (load|plant|customer), 数据中心, 充电站, 负荷, 负载, 用电负荷, 负荷点
  gen: generator, gen, machine, generating unit, generator unit, (power|) plant, synchronous (generator|machine), power station, genset, alternator, 发电机, 机组, 发电机组, 机, 电厂, 发电厂
  sgen: >-
    sgen, static (generator|gen|generation), pv, pv (plant|system|unit|generator|generation|farm), solar (pv|plant|farm|park|generation|), photovoltaic,
    rooftop (solar|pv) (pv|), solar (array|panel), pv (array|panel|park|installation), wind generation, renewable,
    wind (farm|park|turbine|plant|power|), dg, der, distributed (generator|generation), 静态发电机, 静止发电机, 光伏(电站|发电|电源|), 风电(场|机组|), 风机, 分布式(电源|光伏|发电)
  ext_grid: >-
    (slack|swing) (bus|generator|gen|machine|node|unit|), reference (bus|machine|generator), (external|ext|upstream) (grid|network), extgrid, grid connection,
    the (main|) substation,
    平衡机(组|), 平衡节点, 平衡母线, 松弛节点, 参考(节点|母线), 外部电网, 外网, 上级电网,
    主网, 大电网, 关口
  source: source, infeed, grid infeed, supply point, infinite bus, 电源, 系统电源
  shunt: shunt, shunt (element|compensation|compensator|device|support), 并联(补偿|元件|装置|支路), 无功补偿(装置|)
  capacitor: >-
    (shunt|) capacitor (bank|), cap (bank|), capacitive (shunt|compensation) (support|), shunt cap, (并联|)电容器(组|), 并联电容, 电容补偿, 容性(无功|)补偿,
    补偿电容(器|)
  reactor: (shunt|) reactor, inductive shunt (absorption|), (并联|)电抗器, 感性(无功|)补偿
  switch: switch, (circuit|) breaker, tie (switch|breaker|), cb, disconnector, 开关, 联络开关, 断路器, 分段开关, 刀闸, 联络(刀闸|断路器)
  storage: storage (unit|), battery, bess, 储能(装置|)
  impedance: impedance element, 阻抗元件
  motor: motor, 电动机
  dcline: dc line, dcline, hvdc (line|link|), 直流线路
  asymmetric_load: (asymmetric|unbalanced) load, 不对称负荷, 不平衡负荷
  island: >-
    (electrical|) island, (connected|) component, subnetwork, separate part, 孤岛, 电气岛, 连通(分量|区域|分支), 子网

order:
  max: >-
    highest, most positive, maximum, max, maximal, most, largest, biggest, greatest, peak, top, heaviest, most (heavily|highly), how high, strongest,
    descending, high to low, 最高, 最大, 最多, 最重, 峰值, 最高值, 最大值, 从高到低, 从大到小, 降序, 由高到低,
    最贵, 最强
  min: >-
    lowest, minimum, min, minimal, least, smallest, weakest, cheapest, most negative, fewest, lightest, most lightly, least heavily, bottom, how low, ascending, low to high,
    最低, 最小, 最少, 最轻, 最低值, 最小值, 从低到高, 从小到大, 升序, 由低到高,
    最便宜, 最弱,
    倒数
  worst: worst, worst case, most (critical|severe|stressed), critical, key, poorest, how bad, most (problematic|dangerous|vulnerable|harmful|damaging|onerous), severest, nastiest, 最严重, 最差, 最坏, 最危险, 关键, 最恶劣, 最糟(糕|), 最不利, 最要命

ordinal:
  "2": 2 nd, 第二
  "3": third, 3 rd, 第三

compare:
  gt: >-
    above, over, exceed, exceeding, in excess of, (greater|more|higher|larger|bigger) than, beyond, surpass, >, (go|goes|going|rise|climb) (over|above|beyond|past), past,
    超过, 高于, 大于, 超出, 多于, 超
  gte: at least, no less than, not less than, >=, ≥, at or above, 不低于, 不小于, 至少, 大于等于, 达到或超过
  lt: >-
    below, under, (less|lower|smaller|fewer) than, beneath, <, (fall|drop|dip|sag|go|goes|falling|dropping) (below|under), 低于, 小于, 不足, 不到, 少于, 跌破
  lte: at most, no more than, not more than, <=, ≤, at or below, 不超过, 不高于, 不大于, 小于等于
  within: within, inside, 介于, 处于
  outside: outside, out of the (range|band), 不在
  about: ±, + / -, plus or minus, 正负
  gt_after: or (more|above|higher), and above, 以上, 及以上
  lt_after: or (less|below|lower), and below, 以下, 及以下
  outside_after: 之外, 以外, 范围外
  within_after: 之间, 以内, 之内, 范围内

action:
  "off": >-
    disconnect, disconnection, open, opened, opening, remove, removal, out, out of (service|operation), offline, off line, off, (switch|switched|turn|turned|shut) off, (switch|switched) out,
    zero out,
    (kick|knock|pull|drop) out, (take|taken) (down|away), kill, unplug, mothball, retire, get rid of,
    shut down, deactivate, disable, de energise, de energize, decommission, cut out, unavailable, not in service, in service = false, isolate, oos, knock out, delete, outaged, shed,
    断开, 退出, 退出运行, 停运, 切除, 切掉, 断掉, 拉开, 去掉, 移除, 停用, 退运, 停掉, 停机, 检修, 断线, 开断, 分闸, 打开, 删除, 停役, 断,
    (停电|停运|退出|转)检修, 检修(停电|停运), 转冷备用, 甩掉, 甩开, 关停, 关掉, 退掉, 拉掉, 拉闸, 切开, 解开, 拆除, 拆掉, 拿掉, 停, 切, 退
  outage: >-
    double circuit (outage|trip|failure), (drop|drops|go|goes) (offline|off line), breaks down,
    damaged, is broken, (go|goes|went) away, disappear, (blow|blows) up,
    outage, trip, tripped, tripping, fail, failed, failure, lose, losing, lost, loses, goes down, 跳闸, 跳了, 跳开, 跳掉, 故障, 失去, 失效, 事故,
    跳机, 掉闸, 脱网, 故障(跳闸|停运|退出|切除)
  "on": >-
    close, closed, closing, shut, energize, reclose, reconnect, restore, re energise, re energize, energise, back in (service|), back (on|online), into service, (switch|switched|turn|turned) on, switched in,
    in service = true, 合上, 闭合, 合闸, 投入, 投运, 投入运行, 恢复运行, 重新投入, 恢复, 投上,
    投, 投回(去|), 合回(去|), 合, 复役, 恢复送电
  set: >-
    ramp, stick, dial, tweak, alter, force, pin,
    at (its|their|) (max|maximum|full|min|minimum) (output|production|infeed), flat out,
    reconductor, rerate, re rate,
    set, setting, regulate, adjust, move, put, fix, modify, update, redispatched, hold, 设, 设置, 设定, 调, 调整, 调节, 改, 修改, 更改, 置, 整定
  up: >-
    increase, increased, raise, raised, rise, up, grow, growth, boost, higher, more, lift, bump, uplift, ramp up, greater, heavier, larger, bigger, above (normal|nominal|base), 多发,
    (shoot|shoots|shot|went|creep|creeps) up, spike,
    uprate, upsize, (crank|bump|push|turn|dial|jack) up, surge, jump, climb,
    增加, 增大, 增长, 提高, 提升, 上调, 升高, 上升, 调高, 抬高, 加大, 上涨, 涨, 升, 增, 多了, 高了, 调大, 增发,
    上浮, 抬, 抬升, 上抬, 拉高, 增多, 攀升, 多带, 加重
  down: >-
    decrease, decreased, reduce, reduced, reduction, lower, lowered, down, cut, drop, dropped, fall, curtail, less, decline, shrink, derate, lighter, smaller, below (normal|nominal|base), back off, backed off, back down, 少发,
    (ramp|turn|dial|throttle|scale) back, (ramp|turn|dial) down, throttle, trim, slash, downsize,
    减少, 减小, 降低, 下调, 下降, 调低, 削减, 压低, 降, 减, 少了, 低了, 调小, 缩小, 压减,
    下浮, 下跌, 回落, 拉低, 少带, 减轻
  scale: scale, scaled, multiply, multiplied, 缩放, 乘, 乘以, 放大, 扩大
  double: double, doubled, twice, 加倍, 翻倍, 翻一番, 增加一倍, 翻一倍, 翻番, 涨一倍, 大一倍
  triple: triple, tripled
  halve: halve, halved, (in|by|to) half, 减半, 减少一半, 降低一半, 砍半, 砍掉一半, 减一半, 降一半, (降|减|降低|减少)(到|为|至)一半
  add: >-
    add, added, adding, addition, install, introduce, insert, place, attach, create, build, extra, additional, inject, hook up, plug in, include a, include an,
    新增, 添加, 加, 加装, 安装, 接入, 增设, 装设, 加上, 加入, 新建, 并入, 投切, 挂, 装, 增装, 新接,
    并网, 新上, 新装, 增配, 加设, 加挂, 补装,
    补, 补偿
  reinforce: reinforce, strengthen, 加强

unit:
  MW: mw, megawatt, 兆瓦
  kW: kw, kilowatt, 千瓦
  GW: gw, gigawatt, 吉瓦
  W: w, watt, 瓦
  Mvar: mvar, megavar, mvars, 兆乏
  kvar: kvar, kilovar, 千乏
  MVA: mva, 兆伏安
  kVA: kva, 千伏安
  MWh: mwh, 兆瓦时
  kWh: kwh, 千瓦时
  kV: kv, kilovolt, 千伏
  V: volt, 伏, 伏特
  kA: ka, kiloamp, kiloampere, 千安
  A: amp, ampere, 安, 安培
  p.u.: pu, per unit, 标幺值, 标幺, 标么值
  percent: "%, percent, per cent, percentage, pct, percentage point, 百分比, 百分数, 百分之, 百分点, 个百分点"
  degree: degree, deg, °, 度, ° c, degree (c|celsius), 摄氏度
  km: km, kilometre, kilometer, 公里, 千米
  m: m, metre, meter, 米
  ohm/km: (ohm|ω) (/|per) (km|kilometre|kilometer), (欧|欧姆)(/|每)(km|公里|千米)
  nF/km: nf (/|per) km
  ohm: ohm, ω, 欧, 欧姆
  s: s, second, sec, 秒
  ms: ms, millisecond, 毫秒
  times: times, ×, *, fold, factor, 倍, 系数
  step: step, notch, 档, 挡, 级
  hop: hop, 跳

ask:
  which: >-
    which, where, list, identify, locate, enumerate, who, 哪, 哪个, 哪些, 哪条, 哪台, 哪一(个|条|台), 哪几(个|条|台), 哪里, 哪儿, 列出, 找出, 列举, 何处, 哪两(个|条)
  count: how many, (quantity|tally) of, number of, no of, count, 多少(条|个|台|座|回|处|组|次|种), 几(条|个|台|座|回|处|次), 数量, 个数, 条数, 台数, 数目, 总数, 统计
  amount: how much, 多少, (掉|跌|落)(到|至)多少
  total: total, sum, overall, combined, aggregate, altogether, in all, system wide, 总, 总共, 合计, 总计, 一共, 之和, 总和, 总量, 全网, 共, 总的
  mean: average, mean, avg, 平均, 平均值, 均值
  whether: whether (or not|), is it true, 是否, 吗, 有没有, 是不是, 会不会, 能否, 有无, 能不能
  any: any, anything, anywhere, 任何, 任一, 任意, 存在, 随便, 任何一(条|台|回), 任意一(条|台|回)
  all: all, every, everything, both, entire, whole, everywhere, 所有, 全部, 全体, 都, 均
  each: >-
    each, in turn, one (at a time|by one), individually, separately, single, any one, per, profile,
    分别, 单独, 逐一, 逐条, 依次, 各, 每(条|个|台|), 逐个, 轮流, 单(条|一|个), 分布,
    (怎么|如何|怎样)(分配|安排), 挨个,
    on (their|its) own, by (themselves|itself)
  rank: rank, ranked, ranking, sort, sorted, order, 排序, 排名, 排行, 排列, 排, 排(个|下|一下)(序|名)
  first: first, 前
  change: >-
    change, changed, difference, differ, variation, vary, delta, impact, effect, affect, improve, improvement, saved, saving, absolute (difference|change),
    knock on (effect|impact),
    save,
    变化, 怎么变, 变化量, 差, 差值, 相差, 改变, 影响, 增量, 变动, 差异, 改善
  compare: what (happens|will happen|would happen) to, compare, compared, comparison, before and after, before / after, versus, vs, than, against, relative to, 比较, 对比, 前后, 比, 相比, 比起, 相较(于|), 较, (调整|修改|改动|调节|变化)前后
  index: index, indice, idx, id, identifier, number, numbered, no ., nr ., №, 索引, 编号, 序号, 号, 索引号, 下标
  name: name, named, called, labelled, labeled, 名称, 名为, 名字, 名叫, 叫, 名
  limit: limit, threshold, bound, constraint, criterion, band, range, allowed, permitted, permissible, 限值, 限制, 阈值, 范围, 约束, 上下限, 门槛, 允许, 考核(标准|), 电压(偏差|偏移)(考核|标准|要求)
  with_slack: (including|counting|incl|plus|include|inclusive of) (the|) (slack|swing|external grid) (bus|generator|machine|unit|), slack included, incl . (the|) (slack|swing) (bus|generator|machine|unit|), (含|包括|包含|算上|计入)(平衡机|平衡节点|外部电网)(在内|)
  share_of_load: (as|in|) (a|) (percentage|percent|share|fraction|%) of (the|) (total|) (load|demand), 占(总|)负荷(的|)(百分比|比例|百分之多少)
  share_of_generation: (as|in|) (a|) (percentage|percent|share|fraction|%) of (the|) (total|) generation, 占(总|)发电(量|)(的|)(百分比|比例|百分之多少)
  why: why, 为什么
  details: detail, data, parameter, information, info, describe, overview, summary, summarise, summarize, how big, 参数, 信息, 概况, 详情, 数据, 规模, 概要
  help: >-
    what can you do, what can i ask, what (analysis|analyses|study|question|capability) (can|do) you, what do you support, help, your capability, what are you able to do,
    你能做什么, 你会什么, 能做什么, 你能做哪些, 有哪些功能, 支持哪些(分析|功能|计算), 帮助, 你可以做什么, 能做哪些分析
  networks: >-
    (which|what) (network|case|grid|model|test case|test system) (are available|do you have|can you open|can i use|are there|do you know|do you support|are registered),
    list (the|all|) (available|registered|) (network|test case|model), available (network|case|model), (有|支持)哪些(可用的|)(网络|算例|电网|模型), 列出(所有|可用的|)(算例|网络|模型)

state:
  loops: (independent|) loop, mesh
  discharging: discharging, discharge
  charging: charging, charge
  in_service: in service, in operation, online, on line status, operational, 在运, 运行中, 在役, 在线, 投运状态
  unsupplied: >-
    unsupplied, unserved, (lose|loses|lost|losing|without|no|loss of|out of|cut off from) (supply|power supply), (lose|loses|without) power, not (supplied|served|energised|energized),
    in the dark, (lose|loses|without|no) electricity, off supply, unpowered, unfed,
    de energised, de energized, cut off, blacked out, (go|goes) dark, isolated, dead, stranded, interrupted,
    失电, 停电, 失去供电, 无电, 断电, 未供电, 失供, 孤立, 没有供电, 失去电源, 不带电
  supplied: supplied, energised, energized, served, (have|has) supply, 有电, 带电, 得到供电, 正常供电, 有供电
  islanding: >-
    islanding, islanded, (split|splitting) (the|) (network|grid|system|), (cause|create|causing|form) (an|) island, island (a|any|some|) bus, that island, island (part|anything), 解列, (形成|造成|产生|导致)孤岛
  overloaded: overload, overloaded, overloading, congested, congestion, thermal violation, (over|above|beyond|exceed) (their|its) (thermal|) (rating|capacity), thermal (issue|problem|overload), thermally overloaded, overstressed, (over|above|beyond|exceed) (their|its) nameplate (rating|), 过载, 重过载, 超载, 过负荷, past (their|its|the) (thermal|) (rating|capacity), past (their|its|the) thermal limit
  undervoltage: undervoltage, under voltage, low voltage, (voltage|) too low, 低电压, 欠压, 电压(过低|偏低), 越下限
  overvoltage: overvoltage, over voltage, high voltage, (voltage|) too high, 过电压, 过压, 高电压, 电压(过高|偏高), 越上限
  violated: >-
    out of (spec|tolerance|band), non compliant, infringement, exceedance,
    abnormal, abnormality,
    violation, violate, violated, violating, breach, (out of|outside|beyond|exceed|over) (the|their|its|) (limit|bound), out of range, 越限, 超限, 违规, 违反, 超标, 越界,
    不合格, 不达标,
    不通过, 通不过, 过不了,
    past (their|its|the) limit
  risk: risk, 风险
  secure: secure, safe, (within|inside) (the|their|its|) (limit|bound), ok, acceptable, withstand, survive, handle, tolerate, cope with, ride through, healthy, in spec, within spec, compliant, 安全, 合格, 满足, 在限值内, 正常范围内
  converged: converge, converged, convergence, solvable, feasible, has a solution, (solve|converge) (ok|okay|fine|successfully|properly|cleanly), find a solution, 收敛, 有解, 可行, 算得(出来|通|出), 能算(出来|通)
  diverged: diverge, diverged, (not|fail to|non) (converge|converged|convergent), 不收敛, 发散, 算不(出来|通|出)
  radial: radial, 辐射状, 辐射(型|网), 放射状
  meshed: meshed, 环网, 网状

relation:
  connect: >-
    connect, connected, connecting, connection, link, linked, join, attached, incident, tied, located, sit, terminate, touch,
    (hang|hanging) (off|on), hooked (up|) to, wired to, in one piece, all in one piece, interconnected,
    连接, 相连, 连, 接, 接在, 连着, 接了, 相接, 接有, 位于, 连到, 连通, 挂接, 所在, 关联
  ends: >-
    end, endpoint, end point, terminal, (from|from bus) (/|and|) to (bus|), hv (/|and) lv (side|) bus, end bus, two end, 两端, 端点, 首末端, 首末, 起止, 起点和终点, 首端和末端,
    两头, 首尾, 起点终点, 起止点
  neighbours: neighbour, neighbor, neighbouring, neighboring, adjacent, next to, 相邻, 邻居, 邻接, 邻近, 挨着, 紧邻
  path: path, route, shortest (path|route), 路径, 最短路径, 通路, 路由, 怎么走, 怎样走, 走哪条路, 供电路径
  distance: distance, how far, line km, (route|path) length, 距离, 多远, 相距, 路径长度
  feeds: feed, feeding, fed, supply, supplying, through, via, behind, 供电, 经, 经过, 通过, 带, 供, 馈

side:
  from: (from|sending) (end|side|terminal), from bus end, 首端, 送端, 始端, 起始端
  to: (to|receiving|far|remote) (end|side|terminal), 末端, 受端, 终端
  hv: (hv|high voltage|primary) (side|end|winding|terminal), hv, primary, 高压(侧|端|), 一次侧
  lv: (lv|low voltage|secondary) (side|end|winding|terminal), lv, secondary, 低压(侧|端|), 二次侧

# After a number, these make it the size of a network.
sized:
  sized: (节点|母线)(系统|算例|网络|电网|配电网|配网|配电系统|测试|标准|模型)

phase:
  phase: phase, 相
letter:
  a: a
  b: b
  c: c

link:
  and: and, plus, &, as well as, /, along with, together with, or, 和, 与, 及, 以及, 并, 并且, 且, 、, 同时, 或, 跟, 还有, 而
  comma: but, while, whereas, 但, 但是
  then: >-
    then, next, afterward, subsequently, after that, after completing that, once that is done, once you have that, finally, lastly, follow up, followed by,
    然后, 接着, 再, 随后, 最后, 则, 就, 那么
  when: >-
    when, after, once, upon, following, assuming, assume, suppose, supposing, provided, given that, what if, imagine, due to, because of, as a result of, caused by, in the event of, in case of,
    后, 之后, 以后, 时, 的话, 情况下, 条件下, 假设, 假如, 假定, 当, 时候
  with: with, w /, having, 带有, 具有
  unless: unless, 除非
  if: if, whenever, in the event that, as long as, 如果, 若, 要是, 如, 一旦, 倘若, 如若
  if_so: >-
    if so, if yes, if (that|this|it) is (true|the case|so), if it (does|is), if (there|they) (is|are|do) so, if they (do|are), in (that|which) case, 如果是, 若是, 如果有的话, 是的话, 有的话
  else: otherwise, else, if not, 否则, 不然

prep:
  to: to, into, onto, =, →, become, equal, equal to, to position, 到, 至, 为, 成, 变为, 变成, 等于, 达到
  by: by
  at: at, on, @, 在, 处, (held|kept|maintained) at
  in: in, 以, 按
  from: from, 从, 由, 自
  between: between
  of: of, for, 的
  an: an, some, several, few, couple, certain, 某, 某(条|个|台), 一(个|台|组|座|条|回)

refer:
  it: it, its, one, unit, element, there, 它, 其, 这(个|条|台), 那(个|条|台), 该, 此, 此处, 那里, 这里
  them: them, their, those, these, 它们, 这些, 那些, 上述
  that: that, this, 这, 那
  same: same, likewise, as before, what about, how about, repeat, 同样, 同一, 相同, 一样, 换成, 换到, 呢, 改用, 换
  other: other, everything else, all else, remaining, rest of, 其他, 其它, 其余, 别的
  keep: on top of (that|this|it), in addition, additionally, still, 在此基础上, 继续, 另外
  instead: instead, 改成只, 转而, 换作, 改(接|装|放)(到|在), (挪|移)(到|至), 不对, 说错了, 我是说, 我的意思是, i meant
  undo: >-
    undo (that|this|it|) (the last|last|) (change|edit|step|), revert (that|this|it|the last change|), roll (that|it|) back, take that back, cancel that, go back one step,
    撤销(刚才的|上一步的|上一步|上次的|)(修改|操作|改动|), 撤回, 回退, 退回上一步,
    刚才(那个|的|那步)(不要了|不算|取消), 取消刚才的(修改|操作|), 改回(去|来), scratch that, forget that
  reset: >-
    (back|return|revert|reset) to (the|) (original|base|initial|unmodified|intact) (case|network|model|state|system|grid|), reset, start (over|again|afresh),
    (undo|discard|clear|revert) (all|everything) (the|) (change|edit|), (回到|恢复到|恢复|还原到|返回)(原始|初始|基准|原来的|基础|原)(算例|网络|状态|模型|系统|工况|方式), (回到|恢复)基态, 重置, 还原, 撤销(所有|全部)(修改|操作|),
    恢复(原状|原样|原值|默认), 从头(来|再来|开始)
  base: >-
    base, base case, basecase, baseline, original, originally, intact, unmodified, normal (state|operation|condition|configuration), n 0, 基态, 原始, 基准, 初始状态, 正常(运行|方式|状态)
  before: before, previously, previous, earlier, (断开|停运|修改|调整|接入|退出|故障|改动|增加|投入|合上|跳闸)前, 之前, 原来, 刚才, 原先

negation:
  not: not, no, never, none, nothing, neither, nor, cannot, 不, 没有, 没, 未, 别, 勿, 不要, 无, 非
  without: without, 不含, 不带
  except: >-
    except, excluding, exclude, other than, apart from, aside from, besides, ignoring, ignore, skipping, skip, leaving out, omitting, not counting, disregarding,
    除, 除了, 除去, 排除, 不包括, 忽略, 跳过, 不考虑
  except_after: 不计, 不算, 除外, 不计入
  unchanged: unchanged, constant, (stay|remain|stays) the same, as is, untouched, 不变, 保持不变, 不动, (held|kept) fixed, alone as it is

number:
  "0": zero, 零
  "2": two, 两, 二
  "3": three, 三
  "4": four, 四
  "5": five, 五
  "6": six, 六
  "7": seven, 七
  "8": eight, 八
  "9": nine, 九
  "10": ten, 十
  "12": twelve, 十二
  "15": fifteen, 十五
  "20": twenty, 二十
  "11": 十一
  "13": 十三
  "14": 十四
  "16": 十六
  "17": 十七
  "18": 十八
  "19": 十九
  "25": 二十五
  "30": 三十
  "40": 四十
  "50": 五十
  "60": 六十
  "70": 七十
  "80": 八十
  "90": 九十
  "100": 一百

# Terms that no study gives, and whose parts would read as something else.
unknown:
  term: 基准(容量|功率), 变比, (备用|剩余|可用|可开放)容量, (用|供|售)电量, 最大供电能力, 负荷(密度|特性), 无功(缺额|裕度|储备), 只(保留|留|剩), 调相机, (bus|node) (has|have|with) (the|) (most|fewest) (branch|line|connection|neighbour|neighbor), (bus|node) (has|have|with) (the|) (highest|largest|lowest) (node|) degree, (连接|相连|连|接|所连)的(支路|线路)(数|)最(多|少), 出线(数|)最(多|少), (几|多少)(个|种)电压等级

# A phrase that stands for other phrases.
rewrite:
  what active power: (importing|import) or (exporting|export), (exporting|export) or (importing|import)
  each: (one|either) of the (two|2|three|3), either of the
  rank: by severity
  add parallel to: duplicate, twin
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
  which generator reactive power below 0 mvar: which (generator|gen|machine|unit) (are|is|) (absorb|absorbing|consume|consuming) (var|mvar|reactive power), which (generator|gen|machine|unit) (are|is) (underexcited|under excited)
  how many islands: (all|) (in one piece|connected) or (split|islanded|are there island), (分|分裂|解列)(成|为)(了|)(几|多少)(个|)(部分|块|片)
  voltage violation: voltage (issue|problem|trouble|excursion)
  how much mvar: how many var
  lowest voltage: vmin, v min, umin, min v, vm min, how (low|far|deep) (does|do|will|would) the voltage (sag|dip|sink)
  highest voltage: vmax, v max, umax, max v, vm max
  lowest voltage and highest voltage: voltage (range|spread|extreme), range of (bus|) voltage, 电压(的|)(范围|区间)(是|)(多少|多大|如何|怎样), (全网|实际)电压(范围|区间), 电压(分布|波动)(范围|区间), 电压在什么(范围|区间)
  lowest voltage bus: weakest (bus|node), 最薄弱(的|)(母线|节点)
  highest limit: upper (limit|bound), 上限
  lowest limit: lower (limit|bound), 下限
  highest voltage limit: upper voltage (limit|bound), 电压上限
  lowest voltage limit: lower voltage (limit|bound), 电压下限
  voltage limit: (normal|allowed|acceptable|permitted|permissible|operating) (operating|) (bus|) voltage (range|band), (正常|允许|规定|合格)(的|运行的|)(运行|母线|节点|)电压范围, 电压(的|)(正常|允许)(运行|)范围
  highest loading: busiest, tightest, closest to (its|their|the) (limit|rating)
  highest length: longest, 最长
  lowest length: shortest, 最短
  dc powerflow: dcpf, dclf, rundcpp, dc pf
  ac powerflow: acpf, aclf, runpp
  dc opf: dcopf, rundcopp
  ac opf: acopf, runopp
  unbalanced powerflow: runpp 3 ph, (unbalanced|asymmetric) load flow, 不平衡潮流(计算|)
  total losses: 网损, 有功网损, 网络损耗, 系统损耗, (system|network|grid) loss
  line losses: 线损
  total reactive losses: 无功网损
  generator bus: pv (bus|node), pv (节点|母线)
  load unsupplied: >-
    (lost|dropped|shed) load, load (lost|dropped|shed|loss|shedding), load (is|are|get|gets|be|will be|would be) (lost|dropped|shed), loss of load, 损失(的|)负荷, 失负荷(量|), 负荷损失, 甩负荷, 切负荷
  how much load unsupplied: 损失多少负荷, (丢|丢失|甩|失去)(掉|了|)多少负荷
  slack active power: (grid|) import, slack power
  active power and reactive power: pq, 有功无功, 有无功
  add parallel: (second|another) (parallel|) circuit, (增加|新增|加)一(回|条)并联(线路|回路|)
  q limits enforced and no q limits: with and without (enforcing|) (the|) (generator|) (q|reactive|reactive power) limit (enforced|), (考虑|计及)(和|与)不(考虑|计及|计)(发电机|)无功(限值|限制|约束)
  how many neighbours of: (node|) degree of
  how much lower: (低|少|小)(了|)多少, (掉|跌)(了|)多少
  how much higher: (高|多|大)(出|了|)多少
  close it: (put|bring|switch) (it|that) back (in|on|) (service|)
  1 step: (one|a|a single) (step|notch), 一(档|挡)
  secure loading: (within|inside) (the|their|its|) (thermal|loading) (limit|rating)
  secure voltage: (within|inside) (the|their|its|) voltage limit
  total losses as a share of generation: 网损率, 线损率
  1 hop: (one|a|a single) hop
  2nd highest: 第二(高|大), 次(高|大), 第二重
  2nd lowest: 第二(低|小), 次(低|小), 倒数第二, 第二轻
  highest losses: (dissipate|waste|lose|burn) the most (power|active power|energy|), (hurt|harm|worsen) (the|) loss (the|) most
  10 %: 一成
  20 %: (两|二)成
  30 %: 三成
  50 %: half, 五成, 一半
  15 %: 一成(半|五)
  25 %: (两|二)成(半|五)
  40 %: 四成
  60 %: 六成
  70 %: 七成
  80 %: 八成
  90 %: 九成
  scale 0.5 times: (打|)(五|对)折
  scale 0.6 times: (打|)六折
  scale 0.7 times: (打|)七折
  scale 0.75 times: (打|)七五折
  scale 0.8 times: (打|)八折
  scale 0.85 times: (打|)八五折
  scale 0.9 times: (打|)九折
  scale 0.95 times: (打|)九五折
  bus load highest: (节点|母线)(的|)负荷最重, 负荷最重的(节点|母线)
  bus load lowest: (节点|母线)(的|)负荷最轻, 负荷最轻的(节点|母线)
  无功最小: 进相最(深|多|严重)
  发电机无功最小: (发电机|机组|机)吸收(的|)无功(功率|)最(多|大), 吸收(的|)无功(功率|)最(多|大)的(发电机|机组)
  how much percent: 百分之(几|多少), (几|多少)个百分点
  voltage outside ±: 电压(偏差|偏移)(超过|大于|超出)(±|正负|)
  哪条线路停运: (断|断开|开断|停|停运|切除|退出|跳)哪(一|)条(线|线路)
  该母线: 并网点, 接入点, 安装点
  down to: (压|砍)(到|至)
  worst loading: 对负载率(的|)影响最严重, 最容易过载
  1 号: 一号
  三相短路: 三短
  单相短路电流: 单相接地电流
  电阻和电抗: 阻抗
  是否电压越限: 电压有问题吗, 电压有没有问题
  重置 断开: 只(断|断开|停|停运|退出|切除)
  lowest loading: 最轻载
  up to: 提到
  有功设为 0 mw: (出力|有功)(清零|归零|降到零|压到零)
  parallel set to 2: (改成|改为|扩建为|变成)双回(线|)
  how much cost: 花多少钱, 要多少钱
  电压最低的母线: 电压最低(点|处)
  任一线路跳闸: (断开|停运|退出|切除)(任意|任何|任)一(条|)(线|线路), (任意|随便)(断|断开|停|停运)一条(线|线路)
  higher cost: dearer, costlier, more (expensive|costly)
  lower cost: cheaper, less (expensive|costly)
  cost how much higher: 贵(出|了|)多少
  cost how much lower: 便宜(了|)多少, (省|节省|节约)(了|)多少钱
  add compare: (接入|加装|安装|并网|新增)前后
  close compare: (投入|投运|合上|闭合|合闸)前后
  up compare: (增加|增长|提高)前后
  down compare: (减少|降低)前后
  how much load unsupplied mw: (损失|丢|丢失|甩|失去)(掉|了|)多少(mw|兆瓦)(的|)负荷
  how much load unsupplied kw: (损失|丢|丢失|甩|失去)(掉|了|)多少(kw|千瓦)(的|)负荷
  skip outage: (leave out|omit|disregard) (the|any|) (those|one|outage|contingency)
  except slack: slack (bus|generator|) (not included|not counted|excluded|aside)
  reactive power unchanged: (keep|keeping|hold|holding|leave|leaving) (the|its|their|) (q|reactive power) fixed, (q|reactive power) (stay|is|) fixed
  what losses: where (do|does|will|would) the loss (end up|land|settle)
  迭代次数: 迭代(了|)(几|多少)次(才|就|后|能|)收敛, (几|多少)次迭代(后|才|就|能|)收敛
  线路有功最大: 线路(的|上的|上|)潮流最大
  有功最大的: 潮流最大的
  lowest angle: 相角最滞后, most lagging angle
  highest angle: 相角最超前, most leading angle
  高压侧和低压侧: 高低压(两|)侧, 高、低压侧
  rated voltage kv: (nominal|rated) kv
  rk and xk: zk, z th, zth, (source|driving point) impedance, (short circuit|thevenin|fault loop) impedance, 短路阻抗
  loading highest: 负载最(重|高), 负荷最重, 潮流最重, 最重载
  loading lowest: 负载最轻, 负荷最轻
  out compare: (断开|停运|退出|跳闸|切除)前后, (故障|检修|开断)前后
  hosting capacity load: how much (extra|more|additional|new) load can, (最多|还)(能|可以)(接|接入|带)多少负荷
  hosting capacity: how much (extra|more|additional|new|) (pv|solar|generation) can, (maximum|max|largest|biggest) (solar|pv|wind|dg|generation) (capacity|size|) (i|we|that|) can (be|) (connect|connected|install|installed|add|added), (最多|)(能|可以|还能)(接|接入|装|并网)多少(光伏|风电|分布式电源)
  without: w / o
  no q limits: w / o (q|reactive) limit
  length above: longer than
  length below: shorter than
  index generator: 号机
  add a: 并一(台|个|座)
  worst voltage: (hurt|harm|depress) (the|) voltage (the|) most, 对电压(的|)影响最严重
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
  length: how long, 多长
  loading: how (heavily|highly|) loaded, how (stressed|close|busy|full), of (its|their|the|) (thermal|) (rating|capacity|ampacity)
  restoration with no tie: (cannot|can not) be (restored|resupplied), unrestorable, not restorable, (无法|不能)(恢复|转供)(供电|)
  change losses: 降损
