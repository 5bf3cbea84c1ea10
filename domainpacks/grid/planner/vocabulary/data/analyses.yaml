# The studies that can be asked for.
#
# operation: of analysis.run; {method} is ac or dc.
# sources:   where quantities.yaml says that its values are, and table: how its tables are named.
# summary:   what it answers when no quantity is asked for, in the words of a question.
# about:     marks a study that has a report of its own (see reports.yaml), and lists the
#            quantities that a question about it may mention.

powerflow:
  name: power flow, 潮流
  say: power flow, powerflow, load flow, loadflow, pf, lf, 潮流
  operation: powerflow.{method}
  sources: flow
  summary: converged; total losses; slack active power; lowest voltage; highest voltage; highest loading
opf:
  name: optimal power flow, 最优潮流
  say: opf, minimise, minimize, cheapest (dispatch|operation), optimal, optimum, optimised, optimized, (cheapest|least cost|most economic|most economical) way to (dispatch|run|operate), merit order dispatch, lowest cost dispatch, 最优, optimal (power|load) flow, (optimal|economic|least cost) dispatch, optimal (solution|scenario|outcome), 最优潮流, 经济调度, 最优调度, 优化潮流
  operation: opf.{method}
  sources: opf flow
  summary: cost; generation
secure_opf:
  name: N-1 secure DC optimal power flow, N-1 安全约束直流最优潮流
  say: >-
    scopf, sc opf, (security constrained|n 1 secure|secure|preventive|n 1 constrained) (dc|) (opf|optimal power flow|dispatch), (n 1|)安全约束(的|)(直流|)(最优潮流|经济调度|opf)
  operation: opf.secure_dc
  sources: opf flow
  summary: cost; generation
three_phase:
  name: three-phase power flow, 三相潮流
  operation: powerflow.three_phase
  sources: three_phase
  table: res_{kind}_3ph
  summary: lowest voltage; highest voltage; highest unbalance; total losses
short_circuit:
  name: IEC 60909 short circuit, IEC 60909 短路计算
  say: short circuit, shortcircuit, fault, faulted, sc, calc sc, 短路, 短路故障
  operation: short_circuit.iec60909
  sources: short_circuit
  table: res_{kind}_sc
  summary: ikss
contingency:
  name: N-1, N-1
  say: post (outage|trip), n 1 (criterion|), n minus (1|one), contingency, contingencies, post contingency, security (analysis|assessment|check), 预想(故障|事故), 静态安全(分析|), 安全校核
  operation: contingency.{method}
  sources: flow
  summary: secure; highest loading; lowest voltage
double_contingency:
  name: N-2, N-2
  say: n 2 (contingency|), n minus (2|two), double (outage|contingency), 双重故障
  operation: contingency.{method}
  sources: flow
  summary: secure; highest loading; lowest voltage
estimation:
  name: state estimation, 状态估计
  say: state (estimation|estimator|estimate) (with measurement|), estimate the state, wls, estimated, 状态估计, 估计
  operation: state_estimation.estimate
  sources: flow
  table: res_{kind}_est
  summary: lowest voltage; highest voltage
bad_data:
  name: chi-squared test for bad data, 不良数据卡方检验
  say: bad (data|measurement) (detection|), chi (squared|square|2), gross error, 不良数据(检测|), 坏数据(检测|), 卡方(检验|)
  operation: state_estimation.chi2
  about: none
remove_bad_data:
  name: removal of bad data, 不良数据剔除
  say: (remove|removing|identify|eliminate|clean) (the|any|) bad (data|measurement), bad data (removal|identification), (剔除|辨识|删除)(不良|坏)数据, (不良|坏)数据(剔除|辨识)
  operation: state_estimation.remove_bad_data
  about: none
observability:
  name: observability analysis, 可观测性分析
  say: observability, observable, unobservable, 可观测(性|), 可观(性|), 不可观测
  operation: state_estimation.observability
  about: none
diagnosis:
  name: diagnosis, 数据诊断
  say: >-
    diagnose, (sanity|) (check|validate) the data, data check, 检查(一下|)数据, diagnosis, diagnostic, (data|modelling|modeling) (error|problem|issue|quality), what is wrong, anything wrong, implausible, suspicious,
    诊断, 数据(错误|问题|质量), 不收敛的原因
  operation: diagnostic.run
  about: none
binding:
  name: optimal power flow, 最优潮流
  say: binding, active constraint, 起作用(的|)约束, 紧约束, 约束起作用, 哪(条|些)(线|线路|支路)(发生|)阻塞
  operation: opf.{method}
  about: none
redispatch:
  name: redispatch, 再调度
  say: redispatch, re dispatch, relieve, relief, (clear|eliminate|remove|fix|resolve) (the|all|) (overload|congestion), 再调度, 重调度, 消除过载, 缓解
  operation: opf.redispatch
  about: loading p generation
equivalent:
  name: network equivalent, 网络等值
  say: equivalent, network reduction, reduce the (network|grid), 等值, 网络化简
  operation: equivalent.reduce
  about: none
protection:
  name: protection study, 保护校核
  say: protection (device|coordination|), fuse, relay, selectivity, selective, 保护(装置|配合|), 熔断器, 继电器, 选择性
  operation: protection.static
  about: none
restoration:
  name: restoration, 供电恢复
  say: >-
    restoration, restore (the|) (supply|power|service|load|customer), restored, restorable, resupply, resupplied, backfeed, back feed, back fed, backfed, (供电|负荷)恢复, 恢复供电, 转供(电|), 复电
  operation: contingency.restoration
  about: p
hosting:
  name: hosting capacity, 可接入容量
  say: >-
    hosting (capacity|), host, accommodate, connection capacity, headroom, (最大|)(可|能|可以)接入(容量|), 承载(力|能力), (接纳|消纳)(能力|), 准入容量
  operation: margin.hosting
  about: p generation capacity voltage loading
loadability:
  name: loadability, 负荷裕度
  say: >-
    loadability (margin|limit|), (pv|p v|nose) curve, nose point, voltage collapse (point|margin|), (voltage stability|loading|load) margin, continuation (power flow|), cpf, before (the|) (power flow|load flow|voltage|it|system) (diverge|collapse|fail to converge),
    负荷裕度, 电压崩溃(点|), (静态|)电压稳定(裕度|极限), pv 曲线, 鼻型曲线, 连续潮流, 负荷极限
  operation: margin.loadability
  about: p scaling voltage
ptdf:
  name: PTDF, 功率传输分布因子
  say: ptdf, power transfer distribution factor, (generation|injection|) shift factor, (功率|)(传输|转移)分布因子
  operation: sensitivity.ptdf
  about: p
lodf:
  name: LODF, 线路开断分布因子
  say: lodf, (line|) outage distribution factor, (线路|支路|)开断分布因子
  operation: sensitivity.lodf
  about: p
voltage_sensitivity:
  name: voltage sensitivity, 电压灵敏度
  say: (voltage|) sensitivity, sensitivities, sensitive, dv / d (q|p), dv / (dq|dp), (电压|)灵敏度
  operation: sensitivity.voltage
  about: p q voltage
transfer:
  name: transfer capability, 输电能力
  say: (available|total|) transfer (capability|capacity|limit), atc, ttc, transfer, transferred, (可用|最大|)(输电|传输)能力, 输电极限
  operation: margin.transfer
  about: p
timeseries:
  name: time series, 时序潮流
  say: time series, timeseries, quasi static, (load|daily|with|with the|using|using the) profile, (scaling|load) step, 时序(潮流|仿真|), 时间序列, 负荷曲线
  operation: timeseries.ac
  about: loss loading voltage scaling
series_three_phase:
  name: three-phase time series, 三相时序潮流
  operation: timeseries.three_phase
  about: loss loading voltage scaling unbalance
series_contingency:
  name: N-1 at every step of a time series, 时序 N-1
  operation: timeseries.contingency
  about: loading voltage scaling
