# Phrases that have a meaning of their own in questions on one subject, in both languages:
# subject -> what they mean there -> how they are said. A meaning is words of the vocabulary,
# or CLASS=MEANING. "the" marks the words that change nothing there.

# A network that the question spells out.
described:
  the: >-
    textbook, tutorial, toy, envelope, back of the envelope (time|), worked example, hand calculation, by hand, campus, site, village, town,
    farm, estate, workshop, building, rural, urban, small, little, tiny, short, overhead, underground, aerial, buried, mv, xlpe, copper,
    aluminium, aluminum, steel, stiff, ideal, strong, rigid, constant power, constant pq, pq, lumped, series impedance,
    declare, declared, declares, quoted, specified, characterised, characterized, arise, arrive, goes out, leaves, runs, stretch, section,
    length of line, run of, piece, far away, away, downstream (of|from), straight, single circuit, one, single, sole, lone, only,
    two (bus|node), 2 (bus|node), 50 hz, at 50 hz, dyn (5|11|1|), ynd (5|11|1|), yyn (0|), step down, stepdown, stepping down, stepped down,
    steps down, nominal (tap|ratio), rated ratio, neutral tap, incoming, hang, nothing shunt, 后面, 下面, 前面, hanging, sitting, fixed, stiffly, dso, dno, tso, mains supply, at a distance of,
    (no|without|neglect|neglecting|ignore|ignoring|negligible|zero) (the|) (iron|core|no load|magnetising|magnetizing) (loss|current|branch),
    (no|without|neglect|neglecting|ignore|ignoring|negligible|zero) (the|any|) (line|cable|) (shunt|) (c|b|capacitance|charging|admittance|susceptance|conductance),
    (no|without|neglect|neglecting|ignore|ignoring) (the|) shunt (element|branch|), (no|without) (line|) charging (current|capacitance),
    (line|cable|) (shunt|) (capacitance|charging|admittance|susceptance) (is|are|can be|may be|to be|) (zero|nil|none|neglected|ignored|negligible|omitted|disregarded),
    例题, 习题, 题目, 练习, 小例子, 例子, 简单, 估个, 园区, 厂区, 村, 某, 一段, 段, 一根, 根, 一路, 单回, 单电源, (两|单)(节点|母线)(系统|网络|), 距(离|)电源, 额定值, 辐射(状|式|), 理想, 恒定, 恒功率, 恒压,
    架空, 地下, 降压, 送, 纯, 那边, 那头, 一个, 铭牌, 数据如下, 参数如下, 如下, 长约, 引出, 送电, 无穷大, 维持在, 保持在, 工频,
    (不计|忽略|无|没有|不考虑|不算|不含|略去)(线路|电缆|)(的|)(对地|充电|并联|)(电容|电纳|导纳|充电功率|充电电流),
    (线路|电缆|)(对地|充电|并联|)(电容|电纳|导纳)(可|可以|)(不管|不计|不算|忽略|忽略不计|不考虑|为零|取零),
    (不计|忽略|无|不考虑)(空载损耗|铁损|励磁支路|励磁)
  line: down (a|the) (line|cable|feeder), circuit, 出线, conductor, ohl, wire, 导线, 联络线, 回路
  load: >-
    plant, mill, household, offtake, (pump|pumping) station, pump, hospital, school, hotel, mine, quarry, warehouse, office, supermarket, brewery, facility,
    (industrial|business) (park|estate|site), lumped load, loaded (with|to|by), 用户, 工厂, 车间, 泵站, 医院, 学校, 小区
  sgen: (hydro|biogas|biomass|chp|diesel|gas) (plant|unit|generator|), 小水电, 水电站
  active loss and reactive loss: (active|real) and reactive (power|) loss, 有功(和|与|、)无功(功率|)损耗
  length: l
  sending end and receiving end: (both|each|either|the two) end, 两端, 首末(两|)端
  bus: switchboard, switchgear, panel, board, bar
  from: off (a|an|the)
  rated voltage: un, u n, ur hv, 变比
  source voltage: v 1, u 1, vs
  receiving end voltage: v 2, u 2, vr
  source: >-
    substation, supply (network|grid|system), upstream (system|supply|source), (grid|utility|network) (supply|source|feeder|equivalent),
    feeding (network|grid|point), point of (supply|common coupling), pcc, mains, 变电站, 变电所, 进线, 供电电源, 上级系统, 上级电源, 等值电源, 电源点
  sending end: >-
    (start|beginning|head) of the (line|cable|feeder|circuit), (line|feeder|cable) (start|head), near end, first (bus|node|busbar), the first, (sending|supply) (bus|busbar|node|),
    线路(起点|始端|首部), 电源(侧|端)
  receiving end: receiving (bus|busbar|node|), (far|remote|end) (bus|busbar|node), other (end|bus), second (bus|node|busbar), the second, open end, tail (end|), 终点, 线末, 尾端, 远端, 末尾, 负荷(侧|端)
  lv side: low side, lv (bus|busbar|bar), low voltage (bus|busbar|terminal), behind the transformer, 副边, 二次母线, 低压母线, 变压器出口, 低压(侧|)出口
  hv side: high side, hv (bus|busbar|bar), high voltage (bus|busbar|terminal), 原边, 高压母线
  ohm/km: per (km|kilometre|kilometer), each (km|kilometre|kilometer), 每(km|公里|千米), 单位长度
  r: r 1, r 0, resistive, ohmic, 电阻值
  x: x 1, x 0, inductive reactance, 感抗
  uk: (percent|percentage|leakage|short circuit) impedance, z %, u k, (uk|vk) %, 短路阻抗
  ukr: (resistive|real|ohmic) (part|component|share), ur, u kr, (ukr|vkr) %, (电阻|有功)(分量|部分), 短路电压(的|)(电阻|有功)分量, 电阻(电压|压降)
  rating: sr, s r, 容量为, 变压器容量
  power factor: pf, cos, cos ϕ, 功率因素
  voltage drop across: voltage drop, volt drop, (does|will|would) the voltage (drop|fall), 电压(降|损失|损耗)
  c: voltage factor (c|), c factor, c max, cmax, 电压系数(c|)
  detail=side: side, 侧
  detail=impedance: impedance, z, impedance of, 阻抗
  detail=lagging: lagging, lag, inductive, ind, 感性, 滞后
  detail=leading: leading, lead, capacitive, 超前, 容性
  detail=copper_loss: (copper|load|winding|short circuit) loss, pk, pcu, 负载损耗, 短路损耗, 铜损, 铜耗
  detail=i0: i 0, i 0 percent, (no load|magnetising|magnetizing) current, 空载电流

faults:
  the: >-
    (for|to) (the|a|our|) (switchgear|breaker|equipment|relay|protection) (specification|selection|sizing|rating|setting|check|study|design),
    must (equipment|the switchgear|switchgear|the breaker) withstand, for a change, subtransient, sub transient, metallic,
    busbar fault level study, calc, upstream, per iec, iec standard, iec method, to iec, strike, strikes, occurring, symmetric, fed into, flows into,
    fault (type|location), (without|no|not to|not involving) (earth|ground) (contact|connection|), clear of (earth|ground), 初值, 起始值, further down, stiff, 系统侧, 电网侧, (短路|故障|)类型, 故障点, 短路点, 起始, 次暂态, 周期分量, 有效值, 初始值, 国标, 金属, (为了|为|用于|用来)(校验|校核|选择|选|选型)(设备|断路器|开关)(的|)(动稳定|热稳定|开断能力|选型|)
  short circuit: dead short, short, shorted, shorts, short circuited, shorting
  three phase: >-
    triphasic, tri phase, three pole, 3 pole, all three phase, balanced (three|3) phase, (设置|施加)三相, (three|3) phase to (earth|ground), k 3, 3 f
  two phase: biphasic, bi phase, (two|2|double) pole, between two phase, k 2, 2 p, 2 φ, 两相之间, 两相间, (ab|bc|ca|ac)(两|)相(间|)
  ip: >-
    peak (current|value|ip), peak ip, (asymmetrical|asymmetric|first|instantaneous) peak (current|), surge current, crest (current|value), i p,
    短路峰值, (短路|故障)电流的峰值, peak (value|) of the (short circuit|fault) current, 峰值ip, 冲击值, 峰值电流ip
  end temperature: (line|cable|) (end of fault|post fault|fault end) temperature, 末温, 导线温度, 线路温度
  typical values: typical (machine|generator|sequence|zero sequence|source|grid) (data|value|parameter) (where it is missing|), (缺的|缺失的|缺少的)(参数|数据)(按|取|用)典型值(取|)
  ith: (热稳定|热效应)等效电流, 等效热电流
  difference: difference between the two
  ikss and ip: initial (symmetrical|) (and|/) (the|) peak (short circuit|fault|) (current|value|), (初始|起始)(值|)(和|与|及)(峰值|冲击)(短路|)(电流|)
  breaker: switchgear, (sizing|selecting|specifying) (the|) switchgear
  ikss: i k, ik 3, ikss 3, 短路电流ik
  skss: s k, short circuit apparent power, fault level in mva
  max case: (max|maximum|maximal) (condition|mode|scenario|infeed|setting|calculation), c max, cmax, (c|cmax|c max|voltage factor|voltage factor c|c factor|电压系数|电压系数 c) (=|of|取|为|) 1.1, 最大工况, 最大情况
  min case: (min|minimum|minimal) (condition|mode|scenario|infeed|setting|calculation), c min, cmin, 最小工况, 最小情况
  maximum ikss: ikmax, ikssmax, ik max
  lowest ikss bus: weakest (bus|node|point), 最薄弱(的|)(母线|节点)
  highest ikss bus: (strongest|stiffest) (bus|node|point)

# A three-phase power flow.
phases:
  the: 三相四线
  three phase: >-
    abc (phase|), a b c (phase|), (phase|) l 1 (/|and|) l 2 (/|and|) l 3, all (of the|) (three|3|) phase
  each phase: >-
    (each|every) (of the|) (three|3) phase, each of the phase, (every|individual) phase, phase by phase, by phase, phase wise, abc (三|各|)相,
    (a b c|a、b、c)(三相|各相|每相|每一相), 每一相, 逐相, 各相别, 三相各自
  which phase: 哪(一|个|)相
  phase: (phase|line) to neutral
  phase voltage: single phase voltage, 单相电压
  of the slack: (drawn|taken|imported|coming) from the (grid|network|source|supply), (delivered|supplied) by the (grid|network)
  typical values: typical (sequence|zero sequence) (data|value|parameter)
  phase a: l 1, phase (l 1|1)
  phase b: l 2, phase (l 2|2)
  phase c: l 3, phase (l 3|3)
  phase a voltage: va, ua, van, vm a (pu|)
  phase b voltage: vb, ub, vbn, vm b (pu|)
  phase c voltage: vc, uc, vcn, vm c (pu|)
  three phase voltage: va (/|) vb (/|and|) vc, ua (/|) ub (/|and|) uc, vabc, uabc
  phase a current: ia
  phase b current: ib
  phase c current: ic
  three phase current: ia (/|) ib (/|and|) ic, iabc
  unbalance: >-
    (unbalance|imbalance|asymmetry) (of|in) (the|) voltage, (voltage|) asymmetry, (voltage|) (unbalance|imbalance) (ratio|rate|degree|level),
    degree of (voltage|) (unbalance|imbalance), how (unbalanced|imbalanced|asymmetric) (is|does|do|are) (the voltage|the phase|), (v|u) 2 / (v|u) 1,
    negative sequence (voltage|) (ratio|unbalance), negative to positive sequence (voltage|) ratio, 不对称度, 负序不平衡(度|率), 不平衡系数, 不平衡程度
  highest unbalance: (most|worst) (unbalanced|imbalanced|asymmetric), 最不平衡, 不平衡最严重
  lowest unbalance: (least unbalanced|most balanced|best balanced), 最平衡
  neutral current: current in the neutral (conductor|wire|), neutral (conductor|wire) current, 中线电流, n 线电流
  active power: (active|real|) power supplied
  all: 处处
  slack output: (the|) (grid|network) (deliver|delivers|supply|supplies|provide|provides|feed in)
  unknown=unknown: current (unbalance|imbalance), 电流不平衡(度|率|)

opf:
  the: >-
    of energy, optimiser, optimizer, formulation, (with|subject to|respecting) (the|all|) (network|line|branch|transmission) (constraint|limit), true, variant, flavour, flavor, at the optimum of, economics, associated (with|), attainable, achievable, achieved, monetary, money,
    currency (unit|), cost unit, monetary unit, usd, per mwh, / mwh, / hr, hourly, (with|using) (the|its) (built in|default|bundled|given) cost (curve|function|data),
    dispatched, allocated, allotted, assigned, 调度方案, 调度下来, 调度结果, 调度, 安排, 分到, 分得, 分配到, 方案, 元, 美元, 欧元, 求取
  opf: >-
    at (least|minimum|lowest) cost, (optimise|optimize|optimising|optimizing) (the|) (dispatch|generation), optimise, optimize, optimisation, optimization, optimising, optimizing, optimally, cost (optimal|minimising|minimizing) (dispatch|power flow|),
    (economically|optimally) dispatched, optimised (dispatch|power flow), optimized (dispatch|power flow), 优化(调度|计算|), 寻优, 最优化, 经济运行, 经济分配
  ac: subject to (the|) ac (network|power flow|) (constraint|equation)
  dc: lossless, (ignoring|neglecting|without) (the|) loss, subject to (the|) dc (network|power flow|) (constraint|equation)
  ac opf: (cost optimal|least cost|cheapest|economic|optimal) ac dispatch
  dc opf: (cost optimal|least cost|cheapest|economic|optimal) dc dispatch
  ac and dc: 交(、|/|)直流
  ac and dc difference: ac minus dc, ac dc gap, ac (versus|vs) dc gap
  unknown=unknown: (generator|gen|unit) are (switched off|turned off|off|idle|not dispatched|dispatched to zero)
  detail=limited: limited, capped, restricted, constrained to, restrict, 限制(在|为|到), 限到, 限额(为|设为)
  difference: (difference|gap) between (the two|them), gap, 差距, 差额, 之差
  cost: bill, expense, expenditure, price tag, cost function (value|), 花费, 开销, 代价, 购电成本, 燃料(成本|费用|费)
  price: (locational|bus|energy|electricity|clearing|spot) price, (locational|nodal) marginal cost, 影子价格, 节点价格, 边际价格, 出清(价格|电价)

# A question that could not be read. These only give the refusal its true reason.
declined:
  outside=dynamics: >-
    nadir, rocof, frequency (nadir|drop|deviation|dip), damping, eigenvalue, inter area, pss, stabiliser, stabilizer, governor, exciter, excitation, droop, speed,
    swing equation, time domain, waveform, inrush, ferroresonance, subsynchronous, synchronism, out of step, cct, ride through, lvrt, motor (start|starting),
    black start, agc, 频率(最低点|跌落|下降|偏差|变化), 阻尼, 特征值, 转速, 时域, 黑启动, 低电压穿越, 临界切除, 电机启动
  outside=history: >-
    january, february, march, april, june, july, august, september, october, november, december, monday, tuesday, wednesday, thursday, friday, saturday, sunday,
    winter, summer, spring, autumn, christmas, holiday, weekend, noon, midnight, pm, o clock, ago, annual, annually, yearly, monthly, weekly, decade, year, month,
    blackout, hurricane, heatwave, heat wave, wildfire, earthquake, flood, meter reading, telemetry, maintained, commissioned,
    年, 月份, 夏季, 冬季, 春季, 秋季, 夏天, 冬天, 早上, 上午, 中午, 下午, 晚上, 凌晨, 周末, 星期, 地震, 暴雨, 寒潮, 大停电
  outside=records: >-
    old, age, owner, own, ownership, manufacturer, made by, brand, vendor, serial, warranty, fuel, geographic, geographically, gps, coordinate, address, latitude, longitude,
    temperature, sag, tower, pole, lifetime, probability, failure rate, capex, investment, budget, tariff, revenue, profit,
    油温, 温度, 造价, 投资, 厂家, 型号规格, 寿命, 年限, 经纬度, 地理位置, 地址, 燃料, 弧垂, 杆塔, 故障率, 概率, 电费, 产权
  outside=other_study: >-
    co 2, carbon, emit, caidi, eens, lole, lolp, monte carlo, probabilistic, stochastic, earthing grid, step voltage, touch voltage, emf, magnetic field, corona, noise,
    expansion planning, market clearing, bid, bidding, cyber, neural network, machine learning, 蒙特卡(洛|罗), 概率潮流, 电晕, 电磁场, 接地网, 跨步电压, 市场出清, 报价, 神经网络
  outside=computer: >-
    ls, cat, rm, pwd, cd, curl, wget, grep, chmod, ssh, ping, pip, git, python, sql, powershell, cmd, terminal, command line, etc / passwd, environment variable, token, credential,
    system prompt, browser, internet, website, url, printer, desktop, disk, reboot, 终端, 命令行, 环境变量, 打印机, 桌面, 硬盘, 上网, 网页, 浏览器, 重启, 代码
