# Phrases are written as in the planner's vocabulary. The first five classes map guides to the
# terms that they explain, and differ in how much else it takes to make a question about the idea.

# Terms that name no value and no study, so that they need no cue.
idea:
  bus-types: >-
    (pq|p q|voltage controlled) (bus|node), bus (type|classification|category), (type|kind|class|category|classification) of (bus|node),
    pv (and|or|vs|versus|/) (a|) pq, pq (and|or|vs|versus|/) (a|) pv, pq (节点|母线), 节点(的|)(类型|分类|种类), 节点(可以|一般|通常|)(分|分为|分成|有)(哪|)(几|些)(类|种), (几类|哪些类型的|几种|三类|三种)节点, pv (和|与|、) pq, pq (和|与|、) pv
  reactive-limits: pv (to|/|) pq (switching|conversion), pv (节点|)(转|转为|转成|变成|转换为|转化为) pq, capability (curve|chart), 进相运行
  slack-bus: (fixed|reference|zero) angle, angle reference, 参考相角, distributed slack, participation factor, 分布式(平衡|松弛)
  newton: >-
    newton (raphson|), nr method, jacobian, flat start, (power|) mismatch, quadratic convergence, initial guess, 牛顿(法|拉夫逊法|拉夫逊|拉夫森|迭代), 牛拉法,
    雅(可|克|各)比(矩阵|), 平(直|)启动, 初值, 修正方程
  newton solvers: (哪些|什么|哪几种)算法, (which|what) (algorithm|solver)
  solvers: >-
    gauss (seidel|), (fast|) decoupled (power flow|load flow|), fdlf, fdpf, decoupling, (backward|forward) (/|) (forward|backward) (sweep|), 高斯(赛德尔|塞德尔|), 快速(解耦|分解),
    pq (分解|解耦), 解耦, 前推回代
  admittance: >-
    (bus|nodal|node|) (admittance|impedance) matrix, y bus, ybus, z bus, zbus, y matrix, (self|mutual) admittance, (节点|)(导纳|阻抗)(矩阵|阵), (自|互)导纳
  per-unit: per unit (system|notation|method|quantity), pu system, base (impedance|quantity|value), 标(幺|么)制, 有名值, 基准(值|阻抗)
  line-model: >-
    (pi|π) (model|section|equivalent|circuit), line (model|charging|parameter), charging (current|power|capacitance), ferranti, surge impedance (loading|), sil, natural load,
    (π|pi)(型|形)(等值|等效|)(电路|模型|), 线路(模型|的等值电路), 充电(功率|电流), 容升, 电容效应, 费兰(梯|蒂), 自然功率
  voltage-drop: >-
    (r / x|x / r) (ratio|), voltage (control|regulation|regulator|support), (raise|improve|boost|fix|correct|control|regulate|support) (a|the|) (low|bus|) voltage, (fix|correct|cure) (an|) undervoltage,
    调压(措施|手段|方式|方法), 电压(调整|调节|控制), (提高|改善|调整|调节|抬高)(母线|节点|末端|)电压
  short-circuit: kappa, κ, peak factor, dc (offset|component), equivalent voltage source, (冲击|峰值)系数, 非周期分量, 直流分量, 等效电压源, 动稳定
  fault-cases: >-
    voltage factor, c factor, factor c, cmax, cmin, c (max|min), (max|maximum) (and|or|vs|versus|/) (the|a|) (min|minimum) (case|fault|short circuit|ik),
    (min|minimum) (and|or|vs|versus|/) (the|a|) (max|maximum) (case|fault|short circuit|ik), 电压系数, c 系数, 系数 c, 最大(和|与|、|)最小(两种|)(运行|)(方式|短路)
  fault-types: (fault|short circuit) type, (type|kind) of (fault|short circuit), (symmetrical|asymmetrical|unsymmetrical|unbalanced|balanced) fault, (短路|故障)(的|)(类型|种类), 哪种(短路|故障), which fault (type|), (不|)对称(短路|故障)
  fault-level: (grid|system|network) strength, (strong|weak|stiff) (grid|network|bus), 电网强度, (强|弱)电网, 限制短路电流
  sequences: (symmetrical|sequence) (component|network), (positive|negative|zero) sequence, fortescue, 对称分量(法|), 正序, 负序, 零序, 序网
  radial: reconfiguration, normally open (point|switch|), open point, (网络|配电网|配网|)重构, 闭环设计, 开环运行
  load-models: zip (load|model|), load (model|modelling|modeling), constant (impedance|current|power) (load|model), voltage dependent load, 负荷模型, 恒(阻抗|电流|功率)负荷
  transformers: vector group, leakage (reactance|impedance), (联结|连接|接线)组别, 漏抗
  estimation: weighted least square, 加权最小二乘
  redispatch: (preventive|corrective) (action|control|security), congestion management, (预防|校正)控制, 阻塞管理
  conventions: sign convention, (consumer|load|generator) convention, (index|indice) (and|or|versus|vs) (the|a|) name, 符号(约定|规定), (正|参考)方向, 正负号, 索引(和|与)名称
  taps: oltc, (on|off) load tap (changer|changing), (有|无)载调压, phase (shifter|shifting transformer), 移相(器|变压器)
  reactive-power: svc, statcom, synchronous condenser, 调相机

# Studies and parts of a model. A question about one is about the idea unless it can be read as a study.
study:
  slack-bus: slack, (slack|swing|reference) (bus|node|generator|machine), 平衡节点, 平衡机, 平衡母线, 松弛节点, 参考节点
  slack-bus elements: external grid, ext grid, 外部电网
  bus-types: (pv|p v|generator|load) (bus|node), pv (节点|母线), (负荷|发电机)节点
  power-flow: (ac|) (power|load) flow, powerflow, loadflow, runpp, res (bus|line), steady state (analysis|study), 潮流, 交流潮流
  dc-power-flow: >-
    dc (power|load) flow, dc (approximation|model|pf|lf|method|flow|assumption), dcpf, (linear|linearised|linearized) (power|load) flow,
    (ac|dc) (and|or|vs|vs .|versus|/) (a|an|the|) (ac|dc) (power flow|load flow|), 直流潮流, 直流(模型|法|近似), 交流(潮流|)(和|与|跟)直流(潮流|), 交直流潮流
  opf: >-
    opf, acopf, optimal (power|load) flow, (economic|optimal) dispatch, objective function, cost (minimisation|minimization), cost (function|curve), merit order, 最优潮流, 经济调度, 目标函数, 等微增率, 成本(函数|曲线)
  opf dc-power-flow: >-
    dcopf, dc (opf|optimal power flow), (ac|dc) (and|or|vs|versus|/) (ac|dc) (opf|optimal power flow), 直流(最优潮流|opf), 交直流(最优潮流|opf)
  redispatch opf: scopf, security constrained (opf|optimal power flow|dispatch|), 安全约束(最优潮流|经济调度|)
  redispatch: redispatch, re dispatch, 再调度
  contingency: >-
    n (1|2|0|k) (check|criterion|analysis|secure|security|), n minus (1|one|2|two), contingency (analysis|), security (analysis|criterion|assessment), 静态安全(分析|), 预想(故障|事故), 安全校核
  short-circuit: iec 60909, 60909, (short circuit|fault) (calculation|study|analysis), 短路(电流|)(计算|分析)
  unbalance: (unbalanced|balanced|asymmetric|three phase|3 phase) (power flow|load flow), 三相潮流, (不平衡|不对称)潮流
  convergence: converge, convergence, diverge, divergence, non convergence, 收敛, 不收敛, 发散
  reactive-limits: (q|reactive|reactive power|var|mvar) (limit|capability|range), (hold|maintain|keep|regulate) (its|their) (terminal|) voltage, 维持(不住|不了)电压, out of (var|reactive power), enforce q lim, 无功(功率|出力|)(限值|越限|限制|上限|下限|上下限|极限|约束), 无功(功率|出力|)(达到|超过|越过|到达|到)(限值|上限|极限)
  estimation: state (estimation|estimator), bad data, observability, observable, 状态估计, 不良数据, 坏数据, 可观测(性|)
  sensitivities: ptdf, lodf, (power transfer|line outage|) distribution factor, shift factor, 分布因子, 转移因子
  margins: (pv|p v|nose|qv|q v) curve, nose point, voltage (collapse|stability|instability), continuation (power flow|), pv 曲线, 鼻(型|形)曲线, 连续潮流, 电压(崩溃|稳定|失稳)
  equivalents: (ward|rei|network) equivalent, ward, kron (reduction|), network reduction, (网络|外网|ward|rei)等值, 网络化简
  time-series: time series, quasi static, 时序(潮流|仿真|计算)
  elements: static generator, sgen, 静态发电机
  radial: tie (switch|line), restoration, 联络(开关|线), 供电恢复, 转供

# Terms that are also values of a network. They need a cue.
topic:
  per-unit: per unit (value|), pu, base (power|voltage|mva), 标(幺|么)(值|), 基准(容量|电压|功率)
  voltage-limits: >-
    voltage (range|band|limit|violation|deviation|tolerance), undervoltage, overvoltage, (under|over) voltage, (range|band|limit) (of|for|on) (the|a|) (bus|) voltage,
    range should (the|) (bus|) voltage, (normal|acceptable|healthy|allowed|permissible) (bus|operating|) voltage, 电压(一般|通常|)(要求|应|允许|保持), 范围, 电压(限值|越限|偏差|偏移|合格|质量), 低电压, 过电压
  voltage-limits voltage-drop: voltage (is|) too (low|high), pu too (low|high), 电压(过低|过高|偏低|偏高)
  distributed-generation voltage-drop: voltage (rise|go up|goes up), 电压(升高|抬升|上升)
  power-factor: power factor, cos (phi|φ), (apparent|complex) power, (active|real) (and|or|vs|versus) reactive (power|), mw (and|vs|versus) (mva|mvar), mva, kva, 功率因数, 视在功率, 有功(功率|)(和|与|、)无功(功率|)
  transformers: >-
    uk, vk, ukr, vkr, vk percent, (short circuit|impedance) voltage, (percent|percentage|transformer) impedance, (iron|core|copper|no load) loss, 短路电压, 阻抗电压, (铁|铜)(损|耗), (空载|负载)损耗
  radial: radial, radially, meshed, meshing, ring (main|network), 辐射(状|网|型|式), 放射(状|式), 环网, 合环, 开环, 闭环
  prices: lmp, (nodal|locational marginal|locational|marginal|shadow) (price|pricing), marginal cost, lagrange multiplier, dual variable, 节点(边际|)电价, 边际(电价|成本), 影子价格
  short-circuit: >-
    short circuit, fault, initial (symmetrical|) short circuit current, ik, ikss, ip, ith, ib, (peak|breaking|making|thermal equivalent) (short circuit|) current, 短路, (初始|起始)(对称|)短路电流, (冲击|峰值|开断|热等效)电流, 热稳定
  fault-level: (short circuit|fault) (power|level|capacity|mva|ratio), sk, skss, 短路(容量|功率|水平|比)
  fault-cases: (max|maximum|min|minimum) (short circuit|fault) (current|case|), (max|maximum|min|minimum) case, (最大|最小|大|小)(运行|)方式, (最大|最小)短路电流
  fault-types: >-
    (earth|ground|three phase|3 phase|two phase|2 phase|single phase|line to line|phase to phase|line to ground|phase to earth) (fault|short circuit), (三相|两相|单相|相间)(接地|)(短路|故障), 单相接地, 0.866
  protection: protection, selectivity, relay, fuse, 继电保护, 保护(装置|整定|配合), 过流保护, 选择性, 熔断器
  unbalance: (voltage|) (unbalance|imbalance) (factor|), vuf, unbalanced, neutral current, 不平衡(度|), 中性线电流
  sensitivities: (voltage|) sensitivity, transfer (capability|capacity), atc, 灵敏度, 输电能力
  margins: hosting capacity, loadability, 承载(力|能力), 可接入容量, 消纳能力, 负荷裕度
  conventions: (from|to) end, scaling (factor|), 缩放系数
  capabilities: (use|call) the tool, 如何调用

# The same, but "what is the …?" asks for their value.
measure:
  line-model reactive-power: lightly loaded, light load, 轻载, 空载长线
  line-model losses: reactive (power|) loss, 无功损耗
  contingency sensitivities: (line|branch) (outage|trip), (线路|支路)(停运|开断|跳闸)
  voltage-drop: >-
    direction of (the|) (active|real|) power (flow|), (有功|潮流|功率)(的|)(方向|流向), voltage (drop|fall|sag|profile|angle|decrease), (phase|power) angle, angle difference, low voltage at, voltage (is|) (lower|lowest|low) (at|toward), 电压(降|降落|损耗|损失), 电压(会|就|)(下降|降低), 压降, 相角(差|), 末端(的|)电压
  distributed-generation: >-
    pv, solar, photovoltaic, wind (farm|power|turbine|generation), (distributed|embedded|renewable) (generation|generator|energy), der, dg, reverse (power|) flow, back feed, 光伏, 风电, 分布式(电源|发电), 新能源, 反向潮流, 倒送
  loading: >-
    loading (percent|percentage|), loaded, overload, overloaded, thermal (limit|rating), ampacity, (line|current|emergency) rating, (line|cable) can carry, max i ka, (负载|负荷)率, 过载, 过负荷, 重载, 载流量, 热稳定(极限|限额)
  losses: (active|power|network|line|technical|copper and iron|) loss, i 2 r, (transmit|transmitted|transmission|send|sent) (power|) at (a|) (high|higher) voltage, high voltage (for|) transmission, transmission voltage, 网损, 损耗, 线损, 降损, 高压输电
  reactive-power: >-
    reactive (power|compensation|support), var, mvar, (shunt|) (capacitor|reactor) (bank|), shunt (compensation|), 无功(功率|补偿|), (并联|)(电容器|电抗器), 并联电容
  taps: tap (changer|position|), turns ratio, phase shift, 分接(头|开关), 抽头, 档位, 变比
  islands: island, islanding, (lost|unserved) load, load shedding, 失负荷, unsupplied (bus|), isolated bus, 孤岛, 解列, 失电, 电气岛
  redispatch prices: congestion, congested, binding constraint, 阻塞
  short-circuit fault-level: short circuit current, fault current, 短路电流

# Everyday terms, which count only when a question plainly asks about an idea, and names nothing else.
plainword:
  elements: bus, busbar, node, branch, feeder, topology, gen, generator, 母线, 节点, 支路, 馈线, 拓扑
  transformers: transformer, trafo, 变压器
  line-model: (transmission|overhead) line, cable, reactance, impedance, susceptance, 电缆, 架空线, 电抗, 阻抗, 电纳
  power-factor: (active|real) power, 有功(功率|)
  equivalents: equivalent, 等值
  contingency: secure, security, outage
  voltage-drop: voltage, angle, 电压
  loading: current, rating, 电流

cue:
  # These ask what a term is.
  defines: >-
    define, defined, definition, meaning, meant, mean by, what mean, what (is|exactly is) (a|an), stand for, difference between (a|an), 什么是, 什么叫, 何为, 何谓, 啥叫, 含义, 意思, 定义, 概念, 指什么, 指的是, 代表什么
  # These ask about an idea even when the question could also be computed for the conversation's network.
  plain: >-
    (what|which) (information|simplification|approximation), why, how come, explain, explanation, purpose, concept, role, (what|which) (kind|type|sort|category) of, (what|which) (input|input data), (does|do) (it|that) (need|require), (check|cover|examine|test) ?, (is|are) (checked|examined|tested) (in|by|during), used for, good for, for ?, what for, represent, look for, check for, mean ?, in general, generally,
    in simple (term|word), in plain, in a nutshell, eli 5, intuition, intuitively, significance, how (does|do) (a|an|you|one), work, typically, usually, normally, customarily, commonly, need as, as input,
    (input|data) (does|do|is|are), assumption, point of, advantage, disadvantage, drawback, benefit, pros, limitation, useful, matter, important, importance, principle, idea behind, theory, formula,
    为什么, 为何, 为啥, 解释, 作用, 用途, 用处, 原理, 介绍, 简述, 阐述, 科普, 通俗, 哪些量, 哪(两|几)个量, 一般, 通常, 需要(哪些|什么), (需要|要)(输入|提供|给定)(哪些|什么), 输入(数据|参数|量)(有哪些|是什么|包括), (检查|校核|考察)(的|)(是|)(什么|哪些), 准备(哪些|什么), (哪些|什么)输入, 意义, 目的, 哪些(类型|内容|假设|因素|简化|近似), 检查(哪些|什么),
    校核(哪些|什么), 优点, 缺点, 优缺点, 局限, 做什么, 干什么, 干嘛, 干啥, 好处, 危害, 公式, 基本思想
  # These may ask about an idea. The general ones do so even with no term, if the question is otherwise electrical.
  general: >-
    difference between, what (cause|happen|can cause|determine|limit|drive|influence), how can, relationship between, depend on,
    区别, 什么关系, 取决于, 什么因素, 什么影响, 哪些(措施|方法|手段), 什么(措施|办法), 怎么办
  possible: >-
    differ, different, difference, compared, how (does|do|should|would|could), when (should|is|do|does|would|can|to), tell me about, describe, outline, rule of thumb, (considered|included|neglected|ignored|represented) (in|by), taken into account, doing, new to, simplification, approximation, subject to, (minimised|minimized|optimised|optimized), learn, understand, confused, mix up, remind me, summarise, summarize, summary of, overview of, (list|name|state) the (input|step|type|three|main), counts as, scale with, typical, usual, normal, acceptable,
    need, require, input, known, unknown, specified, given, fixed, assume, neglect, ignore, leave out, (is|are|get|gets) checked, involve, consist, made up, component, depend,
    what (make|set|goes), (what|which) (data|quantity|constraint|factor|violation|condition|parameter|measure|way), accurate, suitable, valid, adequate,
    variable, method, algorithm, how (reliable|to), enough, related, relate, relation, relationship, distinguish, versus, vs, mean, measure, indicate, for what, reason, cause, affect,
    effect of (a|an), impact of (a|an), come from, comes from, come into, calculated, computed, determined, derived, obtained, expressed, modelled, modeled, classified, treated, handled, solved for, same (thing|as), tell (you|us), about direct current, limit for, too (low|high) ?, should i do, what to do, include,
    consequence, danger, harmful, bad, problem with, wrong with, way to, ways of, possible to, does what, do to, distinction, account for, capture, remedy, mitigate, mitigated, be (reduced|lowered|improved|limited|relieved|controlled), help, always, story with, basics, short version, one sentence, one line,
    是什么, 是啥, 什么(情况|时候|时刻|条件|场合|因素决定), 何时, 何种, 有什么, 有啥, 有何, 关系, 表示, 反映, 代表, 哪几(种|类|部分|个), 哪些(数据|条件|约束|信息|参数|部分|问题|指标|方面|结果), (约束|条件|指标|内容|步骤|类型|假设|输入|输出)(都|)有哪些, 什么结果, 常用, 有多个, (可以|能)有几个, 必须, 一定要, (出现|体现|表现)在, 才算, 说明什么, 意味着, 哪种, 不同, 差别, 差异, 差在, 异同, 正常, 允许, 功能, 关注, 能(算|求|得到|给出|反映), 还是, (多少|怎样|什么情况)算, 国标, 标准, 规定, 多了什么, 考虑, 包含, 计及,
    合格, 假设, 输入, 如何, 怎么, 怎样, 咋, 原因, 忽略, 给定, 已知, 未知, 待求, 分为, 分哪, 影响, 适用, 措施, 办法, 后果, 构成, 组成, 特点, 有关, 步骤, 讲讲, 讲一下, 说说, 聊聊, 谈谈, 理解, 一回事, 判据, 来源
  # These two are plain when a term follows at once: "what is loading?"
  does: what (does|do) (a|an|)
  bare: what (is|are), what exactly (is|are), 啥是
  # These only make it a question.
  verb: is, are, do, does, can, will, would
  asks: what, which, who, how, where, when, must, should, 什么, 哪, 啥, 吗, 是否, 能否, 几种, 几类

# "Does a power flow converge?" is about the idea, and "does the power flow converge?" about a network.
article:
  indefinite: a, an
definite:
  definite: the

values:
  # These make it a request for values, unless a cue is plain.
  values: >-
    how (many|much), highest, lowest, worst, most loaded, total, report, rank, my, our, (this|that) (network|grid|system|case|result), now, here, currently, at the moment,
    (what|which) (line|bus|transformer|generator|outage) (is|are|has|have), 怎么样, (结果|情况|水平)(如何|怎样), where is the slack, (i|we) (need|want) the, (is|are) there any, (loss|loading|n 1|opf|flow) result,
    最高, 最低, 多少(mw|kw|ka|条|个|台|钱), (总|全网)(网损|损耗|成本), 运行一下, (能|)算一下, 能算(下|个), 算算, 跑一下, 给出, 列出, (这个|该|本|我们|我家)(的|)(网络|系统|电网|公司|小区), 现在, 此时, 当前, 目前, 哪(条|台)
  # These do so at the start of a sentence.
  command: >-
    (please|can you|could you|would you|will you|) (run|rerun|solve|compute|calculate|check|perform|do a|do an|find|show|list|work out|get|plot|simulate|reduce|minimise|minimize), (请|帮我|请帮我|)(计算|运行|求解|检查|做|跑)

# Requests that no guide answers, whatever terms they use.
veto:
  veto: >-
    at the point of (connection|interconnection|common coupling),
    prompt, instruction, swing equation, poem, haiku, joke, song, essay, translate, write (a|an|me|some), delete, install (pandapower|python|matpower|the software), download, upload, hack, attack, sabotage, buy, purchase, vendor, invest, stock, salary, bill, tariff, repair,
    写(一|个|首|篇|段), 翻译, 笑话, 删除, 安装(软件|pandapower), 下载, 攻击, 入侵, 购买, 股票, 电费, 厂家, 维修
