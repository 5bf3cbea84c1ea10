# class -> meaning -> phrases. The longest phrase wins, in any letter case.
network:
  ieee39: [ieee39, case39, ieee 39, ieee-39, 39-bus, ieee 39-bus, new england, 39节点, ieee-39节点, ieee 39节点]
  case9: [case9, 9-bus]
  case14: [case14, ieee 14, ieee 14-bus, 14-bus]
  case30: [case30]
  case57: [case57, ieee 57-bus]
  case118: [case118, ieee 118, ieee 118-bus, 118-bus, ieee 118节点]
  case300: [case300, ieee 300-bus]
  case1354pegase: [case1354pegase]
  case2869pegase: [case2869pegase]
  case9241pegase: [case9241pegase]
analysis:
  powerflow.ac: [power flow, ac power flow, load flow, pf, lf, 潮流, 交流潮流]
  powerflow.dc: [dc power flow, dc load flow, 直流潮流]
kind:
  bus: [bus, buses, 母线]
  line: [line, lines, 线路]
  trafo: [transformer, transformers, trafo, trafos, 变压器]
  load: [load, loads, 负荷]
  gen: [generator, generators, gen, gens, 发电机]
  ext_grid: [slack, slack bus, external grid, 平衡机, 平衡节点]
quantity:
  loss: [loss, losses, active losses, active power losses, 网损, 有功网损, 损耗]
  vm_pu: [voltage, voltage magnitude, 电压]
  va_degree: [angle, voltage angle, 相角]
  loading_percent: [loading, loaded, 负载率]
  p_mw: [active power, output, 有功出力, 有功功率]
  q_mvar: [reactive power, 无功出力, 无功功率]
  length_km: [length, 长度]
  ends: [connect, connects, ends, which two buses, 连接哪两个母线, 连接]
  count: [how many, number of, 多少条, 多少个, 多少台]
order:
  descending: [highest, maximum, most, top, 最高, 最大]
  ascending: [lowest, minimum, least, 最低, 最小]
purpose:
  purpose: [for, purpose, 作用, 是什么]
filler:
  filler: [a, an, and, are, at, does, give, has, have, in, index, is, me, mw, network, of, on, please, pu, report, run, system, the, total, what, which, with,
    系统, 中, 的, 是, 是多少, 对, 运行, 计算, 有, 总, 哪些, 请]
