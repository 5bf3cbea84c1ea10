# Phrases are written as in the planner's vocabulary.

# guide -> the terms that it explains.
topic:
  slack-bus: (slack|swing|reference) (bus|node|generator|machine|), external grid, ext grid, 平衡节点, 平衡机, 平衡母线, 松弛节点, 参考节点, 外部电网
  bus-types: (pv|pq|p v|p q) (bus|node), bus type, (type|kind) of (bus|node), (generator|load|voltage controlled) bus, (pv|pq) (节点|母线), 节点类型, (几类|哪些类型的|几种)节点, pv and pq, pq and pv
  power-flow: (ac|) (power|load) flow, powerflow, 潮流, 交流潮流
  dc-power-flow: dc (power|load) flow, dc (approximation|model|pf), (ac and dc|dc and ac|ac vs dc) (power flow|load flow|), 直流潮流, 直流(模型|法), 交流(潮流|)(和|与)直流(潮流|)
  newton: newton (raphson|), jacobian, gauss seidel, fast decoupled, 牛顿(法|拉夫逊法|拉夫逊), 牛拉法, 雅可比(矩阵|), 高斯赛德尔, 快速(解耦|分解)
  convergence: converge, convergence, diverge, divergence, non convergence, 收敛, 不收敛, 发散
  per-unit: per unit (system|value|), pu, base (power|voltage|value), 标幺(值|制|), 基准(值|容量)
  voltage-limits: voltage (range|band|limit|violation), undervoltage, overvoltage, range (of|for) (bus|) voltage, 范围, 电压(限值|越限|偏差), 低电压, 过电压
  loading: loading (percent|percentage|), overload, overloaded, thermal (limit|rating), ampacity, 负载率, 过载, 载流量, 热稳定(极限|)
  losses: (active|power|network|line|) loss, 网损, 损耗, 线损
  reactive-power: reactive (power|limit|power limit|compensation), q limit, (shunt|) (capacitor|reactor) (bank|), shunt, power factor, 无功(功率|补偿|限值|越限|), (并联|)(电容器|电抗器), 功率因数
  taps: tap (changer|position|), oltc, phase (shifter|shifting transformer|shift), 分接头, 有载调压, 档位, 移相(器|变压器)
  contingency: n 1 (check|criterion|analysis|), n 2, contingency (analysis|), security (analysis|criterion), 静态安全(分析|), 预想(故障|事故), 安全校核
  islands: island, islanding, unsupplied (bus|), radial, meshed, restoration, 孤岛, 解列, 失电, 辐射(状|网|型), 环网, 供电恢复, 转供
  opf: opf, optimal (power|load) flow, economic dispatch, redispatch, 最优潮流, 经济调度, 再调度
  prices: lmp, (nodal|locational marginal|marginal|shadow) price, congestion, 节点(边际|)电价, 边际电价, 影子价格, 阻塞
  short-circuit: short circuit (current|power|calculation|level|), fault (current|level|), iec 60909, fault type, (earth|ground|three phase|single phase) fault, kappa, ik, ikss, ip, ith, sk, peak current, voltage factor, c factor, 短路(电流|容量|计算|), 冲击电流, 电压系数
  protection: protection, selectivity, relay, fuse, 继电保护, 保护, 选择性, 熔断器
  unbalance: unbalance (factor|), unbalanced (power flow|load flow|), three phase (power|load) flow, (symmetrical|sequence) component, (negative|zero) sequence, 不平衡(度|), 三相潮流, 对称分量(法|), 负序, 零序
  estimation: state (estimation|estimator), bad data, observability, observable, weighted least square, 状态估计, 不良数据, 坏数据, 可观测(性|)
  sensitivities: ptdf, lodf, (power transfer|line outage|) distribution factor, (voltage|) sensitivity, transfer capability, 分布因子, 灵敏度, 输电能力
  margins: hosting capacity, loadability, (pv|p v|nose) curve, voltage (collapse|stability), 承载(力|能力), 可接入容量, 负荷裕度, pv 曲线, 电压(崩溃|稳定)
  equivalents: (ward|rei|network) equivalent, ward, equivalent, network reduction, 等值, 网络化简
  conventions: sign convention, (index|indice) (and|or|versus|vs) (the|a|) name, (from|to) (end|bus), static generator, sgen, scaling (factor|), 符号(约定|规定), 索引(和|与)名称, 首端, 末端, 静态发电机, 缩放系数
  capabilities: capability, (use|call) the tool, 如何调用, 工具

# A question asks about an idea only if it has one of these. A plain one says so even
# when the question could also be computed for the conversation's network.
cue:
  plain: >-
    (what|which) (information|simplification), why, explain, explanation, define, definition, meaning, meant, mean by, purpose, concept, role, what is (a|an), what (kind|type|sort) of, stand for, used for, good for, in general, generally, in simple term, in plain,
    how (does|do) (a|an|you|one), work, typically, usually, need as, as input, (input|data) (does|do|is|are), assumption, assume, neglect, point of, advantage, limitation, useful, matter, important, principle,
    什么是, 为什么, 为何, 什么叫, 何为, 何谓, 解释, 含义, 意思, 定义, 作用, 用途, 原理, 概念, 介绍, 哪些量, 一般, 通常, 需要(哪些|什么), 意义, 目的, 指什么, 指的是, 哪些(类型|内容|假设|因素|简化|近似), 检查(哪些|什么), 校核(哪些|什么), 优点, 缺点, 局限, 做什么, 干什么
  possible: >-
    difference between, differ, different, compared, how (does|do|is|are|can|should), when (should|is|do|does|would|can), tell me about, describe, typical, usual, normal, acceptable, need, require, input, check, known, specified, given, fixed,
    what (cause|make|happen|can cause|determine|limit|set), (what|which) (data|quantity|constraint|factor|violation|condition), accurate, suitable, valid, variable, method, algorithm, how (reliable|to), enough, related, relate, relation, relationship, distinguish, versus, vs, mean, measure, indicate, represent, for ?, reason, affect,
    是什么, 什么(情况|时候), 何时, 有什么, 有何, 关系, 表示, 反映, 哪几(种|类), 哪些(数据|条件|约束|信息|参数), 区别, 不同, 差别, 正常, 允许, 合格, 假设, 输入, 如何, 怎么, 怎样, 原因, 忽略, 给定, 已知, 分为, 分哪, 影响, 适用
  # These two are plain when a term follows at once: "what is loading?"
  does: what (does|do) (a|an|)
  bare: what (is|are), 啥是

# These make it a request for values.
values:
  values: >-
    how (many|much), highest, lowest, most loaded, run, solve, compute, calculate, report, list, rank, my, our, (this|that) (network|grid|system|case|result), now, here,
    最高, 最低, 多少(mw|kw|条|个|台), 运行一下, 算一下, 给出, 列出, 这个(网络|系统|电网), 该(网络|系统), 现在, 此时
