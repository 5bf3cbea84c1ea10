# What can be asked for or set.
#
# name:   how answers call it, in English and in Chinese.
# in:     source -> KINDS=COLUMN. "model" is the input data, and "set" the column that an edit
#         changes if it is not the model's; analyses.yaml says which other sources each analysis has.
#         The first kind is the one meant when a question names none. The kind "system" is a
#         field of the summary. {side} and {phase} are filled from the question.
# adds:   a total over several elements means something.
# worst:  the end of the scale that "worst" means, if not max.
# with:   the quantity that is given beside it, for a few elements.
# max, min: the quantity meant by "maximum X" of one element.

voltage:
  name: voltage, 电压
  say: tension, (module|modulus) of (the|) voltage, voltage (module|modulus), voltage, vm, vm pu, v, u, voltage magnitude, 电压, 电压幅值, 机端电压
  unit: p.u.
  worst: min
  max: max_voltage
  min: min_voltage
  in: {flow: "bus+gen=vm_pu line+trafo=vm_{side}_pu", three_phase: "bus=vm_{phase}_pu", model: ext_grid=vm_pu, set: gen+ext_grid=vm_pu}
voltage_kv:
  name: voltage, 电压
  unit: kV
  worst: min
  in: {flow: "bus=vm_kv line+trafo=vm_{side}_kv", three_phase: "bus=vm_{phase}_kv"}
voltage_drop:
  name: voltage drop, 电压降
  say: voltage drop (across|along|over), 压降, 电压降落
  unit: p.u.
  in: {flow: line+trafo=vm_difference_pu}
angle_drop:
  name: angle difference, 两端相角差
  say: (voltage|phase|) angle (difference|drop) (across|along|over), 两端(的|)相角差
  unit: degree
  in: {flow: line+trafo=va_difference_degree}
setpoint:
  name: voltage setpoint, 电压设定值
  say: voltage (consign|order), reference voltage, terminal voltage (setpoint|set point|target), (voltage|v|) (setpoint|set point), (target|scheduled) voltage, voltage (target|setting), vset, avr (setpoint|set point|setting|target|reference), (voltage|v) (schedule|reference), vref, regulated voltage, 电压(设定值|设定|给定值|整定值), 设定电压, 机端电压设定值
  unit: p.u.
  in: {model: gen+ext_grid=vm_pu}
angle:
  name: voltage angle, 电压相角
  say: (voltage|phase|voltage phase|) angle, va, va degree, theta, 相角, 电压相角, 角度, 相位, 相位角, 电压角度
  unit: degree
  in: {flow: "bus+gen=va_degree line+trafo=va_{side}_degree", three_phase: "bus=va_{phase}_degree", set: ext_grid=va_degree}
loading:
  name: loading, 负载率
  say: charged, loading, loaded, (heavily|highly) loaded, utilisation, utilization, load (rate|ratio|percentage|percent), loading percent, 负载率, 负荷率, 载荷率, 利用率, 重载率, 重载
  unit: percent
  max: max_loading
  in: {flow: line+trafo+trafo3w=loading_percent, three_phase: line+trafo=loading_percent}
p:
  name: active power, 有功功率
  say: >-
    pickup,
    p, p mw, (active power|real power|power|p|mw) (setpoint|set point), (active|real) power, active, real, power, output, (power|active|active power|real power) output, dispatch, (active power|power) (dispatch|exchange|injection), producing, production, generating, injection, exchange, consumption,
    flow, (active|real|active power|real power) flow, 有功, 有功功率, 出力, 有功出力, 功率, 有功潮流, 输出功率, 传输功率, 有功输出
  unit: MW
  adds: true
  max: max_p
  min: min_p
  in:
    flow: line+trafo+trafo3w=p_{side}_mw gen+ext_grid+load+sgen+storage+shunt+bus=p_mw
    three_phase: ext_grid+bus+asymmetric_load=p_{phase}_mw line+trafo=p_{phase}_{side}_mw
    model: load+gen+sgen+storage=scaled_p_mw asymmetric_load=p_{phase}_mw
    set: load+gen+sgen+storage=p_mw asymmetric_load=p_{phase}_mw
q:
  name: reactive power, 无功功率
  say: (q|mvar|var) (output|injection|flow), q, q mvar, reactive, reactive (power|) (output|flow|injection|), var, 无功, 无功功率, 无功出力, 无功潮流, 无功输出
  unit: Mvar
  adds: true
  max: max_q
  min: min_q
  in:
    flow: line+trafo+trafo3w=q_{side}_mvar gen+ext_grid+load+sgen+storage+shunt+bus=q_mvar
    three_phase: ext_grid+bus+asymmetric_load=q_{phase}_mvar line+trafo=q_{phase}_{side}_mvar
    model: load+sgen+storage+shunt=scaled_q_mvar asymmetric_load=q_{phase}_mvar
    set: load+sgen+storage+shunt=q_mvar asymmetric_load=q_{phase}_mvar
s:
  name: apparent power, 视在功率
  say: apparent power (flow|output|), 视在功率
  unit: MVA
  in: {flow: "line+trafo+trafo3w=s_{side}_mva gen+ext_grid+load+sgen=s_mva"}
generation:
  name: generation, 发电出力
  say: generation, (power|active|active power) generation, 发电, 发电量, 发电出力, 发电功率
  unit: MW
  adds: true
  in: {flow: gen+sgen+ext_grid=p_mw, set: gen+sgen=p_mw}
loss:
  name: active power loss, 有功损耗
  say: loss, dissipate, dissipation, waste, (power|active power|real power) (is|gets|) (lost|dissipated|wasted), (active|real|active power|real power|power|ohmic|resistive) loss, pl, pl mw, 损耗, 有功损耗, 功率损耗, 有功功率损耗, 损失, 有功损失
  unit: MW
  adds: true
  in: {flow: system=total_active_loss_mw line+trafo+trafo3w=pl_mw, three_phase: "system=total_active_loss_mw line=pl_{phase}_mw"}
reactive_loss:
  name: reactive power loss, 无功损耗
  say: (reactive|reactive power|q|var) loss, ql, ql mvar, 无功损耗, 无功功率损耗
  unit: Mvar
  adds: true
  in: {flow: system=total_reactive_loss_mvar line+trafo+trafo3w=ql_mvar}
current:
  name: current, 电流
  say: current, i ka, amperage, ampere flow, 电流
  unit: kA
  max: rating
  in: {flow: "line=i_ka trafo+trafo3w=i_{side}_ka", three_phase: "line=i_{phase}_ka trafo=i_{phase}_{side}_ka", short_circuit: bus=ikss_ka line=ikss_ka}
neutral_current:
  name: neutral current, 中性线电流
  say: neutral current, 中性线电流, 零线电流
  unit: kA
  in: {three_phase: line=i_n_ka}
unbalance:
  name: voltage unbalance, 电压不平衡度
  say: (voltage|) (unbalance|imbalance) (factor|), vuf, (电压|)不平衡(度|率), 电压不平衡
  unit: percent
  in: {three_phase: bus=unbalance_percent}
mismatch:
  name: largest power mismatch, 最大功率不平衡量
  say: (max|maximum|largest|final|) (power|) mismatch, (最大|)(功率|)不平衡量
  unit: MVA
  in: {flow: system=max_mismatch_mva}
iterations:
  name: number of iterations, 迭代次数
  say: iteration, 迭代(次数|)
  in: {flow: system=iterations, three_phase: system=iterations}
cost:
  name: cost, 总成本
  say: >-
    (generation|operating|production|dispatch|generating|fuel|) cost, cost of (generation|dispatch|operation), objective (function|), (发电|运行|)(成本|费用), 目标(函数|)(值|)
  in: {opf: system=objective}
price:
  name: nodal price, 节点电价
  say: (nodal|marginal|locational marginal|shadow|) price, lmp, lam p, marginal cost, (system|) lambda, (节点|边际|节点边际|)电价, 边际成本
  in: {opf: bus=lam_p}
ikss:
  name: initial short-circuit current Ik'', 初始短路电流 Ik''
  say: ik, i k, ikss, ikss ka, isc, (short circuit|fault|sc) (current|level), 短路电流, 故障电流, 短路水平
  unit: kA
  in: {short_circuit: bus=ikss_ka line=ikss_ka}
ip:
  name: peak short-circuit current ip, 短路电流峰值 ip
  say: ip, i p, ip ka, peak (short circuit|fault|making) current, making current, peak make (current|), make duty, (短路|)冲击电流, 峰值(短路|)电流, 短路电流峰值, 短路峰值电流
  unit: kA
  in: {short_circuit: bus=ip_ka}
ith:
  name: thermal equivalent current Ith, 热等效短路电流 Ith
  say: ith, thermal (equivalent|) (short circuit|) current, 热(等效|稳定|效应)(短路|)电流
  unit: kA
  in: {short_circuit: bus=ith_ka}
ib:
  name: breaking current Ib, 开断电流 Ib
  say: ib, breaking current, (breaking|interrupting) (capacity|duty), interrupting current, 开断电流
  unit: kA
  in: {short_circuit: bus=ib_ka}
skss:
  name: short-circuit power Sk'', 短路容量 Sk''
  say: sk, skss, ssc, s sc, s sc max mva, (short circuit|fault) (power|capacity), scc, (fault|short circuit|sc) mva, (grid|system) strength, 短路容量, 短路功率
  unit: MVA
  in: {short_circuit: bus=skss_mw, model: ext_grid=s_sc_max_mva}
rk:
  name: short-circuit resistance Rk, 短路电阻 Rk
  say: rk, (short circuit|thevenin) resistance, 短路电阻
  unit: ohm
  in: {short_circuit: bus=rk_ohm}
xk:
  name: short-circuit reactance Xk, 短路电抗 Xk
  say: xk, (short circuit|thevenin) reactance, 短路电抗
  unit: ohm
  with: zk
  in: {short_circuit: bus=xk_ohm}
zk:
  name: short-circuit impedance Zk, 短路阻抗 Zk
  unit: ohm
  in: {short_circuit: bus=zk_ohm}
rx:
  name: R/X ratio, R/X
  say: r / x (ratio|), rx (max|ratio|), r to x ratio, 阻抗比
  in: {model: ext_grid=rx_max line=rx_ratio, short_circuit: bus=rx_ratio, set: ext_grid=rx_max}
min_skss:
  name: minimum short-circuit power, 最小短路容量
  unit: MVA
  in: {model: ext_grid=s_sc_min_mva}
min_rx:
  name: R/X ratio of the minimum case, 最小方式的 R/X
  in: {model: ext_grid=rx_min}
end_temperature:
  name: end temperature, 短路结束时的温度
  say: (end|final|conductor) temperature, endtemp (degree|), (结束|终止|最终|末端)温度
  unit: degree
  in: {model: line=endtemp_degree}
fault_r:
  name: fault resistance, 过渡电阻
  say: (fault|arc) (resistance|impedance), r fault (ohm|), (过渡|故障|短路点)电阻
  unit: ohm
fault_x:
  name: fault reactance, 故障电抗
  say: fault reactance, x fault (ohm|), 故障电抗
  unit: ohm
emergency_rating:
  name: emergency rating, 事故后负载率限值
  say: (emergency|short term) (loading|overload|) (rating|limit), (紧急|应急|事故|短时)(负载率|过载|)(限值|限额|额定值)
  unit: percent
seed:
  name: seed, 随机种子
duration:
  name: fault duration, 短路持续时间
  say: (fault|) duration, lasting, tk, tk s, (短路|故障|)持续时间, 持续
  unit: s
xr:
  name: X/R ratio, X/R
  say: x / r (ratio|), x to r ratio
  in: {model: line=xr_ratio, short_circuit: bus=xr_ratio, set: ""}
length:
  name: length, 长度
  say: length, length km, long, 长度, 长, 全长
  unit: km
  adds: true
  in: {model: line=length_km}
r:
  name: resistance, 电阻
  say: r, resistance, r ohm per km, 电阻, 单位(长度|)电阻
  unit: ohm/km
  with: r_total
  in: {model: line=r_ohm_per_km}
x:
  name: reactance, 电抗
  say: x, j, reactance, x ohm per km, 电抗, 单位(长度|)电抗
  unit: ohm/km
  with: x_total
  in: {model: line=x_ohm_per_km}
c:
  name: capacitance, 电容
  say: capacitance, c nf per km, 电容, 单位(长度|)电容
  unit: nF/km
  in: {model: line=c_nf_per_km}
rating:
  name: current rating, 额定电流
  say: thermal current (limit|rating), (admissible|permissible|allowable|maximum permissible) current, current carrying capacity, (current|amp) capacity, (current|thermal) (rating|limit), rated current, ampacity, max i ka, imax, 额定电流, 载流量, (最大|)允许电流, 电流限值, 最大载流量, 热稳(定|)(极限|限额)
  unit: kA
  in: {model: line=max_i_ka}
capacity:
  name: rating, 额定容量
  say: rating, rated, (rated|installed|nameplate|generation|generating|) capacity, (rated|nominal) (apparent|) power, power rating, sn, sn mva, nameplate (rating|), (额定|装机|)容量, 额定功率, 装机, 额定出力
  adds: true
  in: {model: gen+ext_grid=max_p_mw trafo+sgen=sn_mva trafo3w=sn_hv_mva line=max_i_ka}
rated_voltage:
  name: rated voltage, 额定电压
  say: (rated|nominal|base) voltage, voltage (level|rating), vn, vn kv, base kv, 额定电压, 电压等级, 标称电压, 基准电压
  unit: kV
  in: {model: "bus=vn_kv trafo=vn_{side}_kv line=rated_kv", set: "bus=vn_kv trafo=vn_{side}_kv"}
vk:
  name: short-circuit voltage, 短路电压
  say: uk, vk, vk percent, (short circuit|impedance) voltage, 短路电压(百分比|百分数|), 阻抗电压
  unit: percent
  in: {model: trafo=vk_percent}
vkr:
  name: resistive short-circuit voltage, 短路电压的电阻分量
  say: ukr, vkr, ur, vkr percent
  unit: percent
  in: {model: trafo=vkr_percent}
iron_loss:
  name: iron loss, 铁损
  say: (iron|core|no load) loss, pfe, pfe kw, 铁损, 空载损耗
  unit: kW
  in: {model: trafo=pfe_kw}
tap:
  name: tap position, 分接头档位
  say: tap, tap (position|pos|setting|changer), 分接头(档位|挡位|位置|), 档位, 挡位, 抽头(位置|), 分接开关
  unit: step
  max: max_tap
  min: min_tap
  in: {model: trafo+trafo3w=tap_pos}
shift:
  name: phase shift, 移相角
  say: phase shift (angle|), shift (angle|degree|), 移相角(度|), 相移
  unit: degree
  in: {model: trafo=shift_degree}
parallel:
  name: number of parallel circuits, 并联回路数
  say: parallel (circuit|unit|line|system|transformer|cable|), (circuit|unit) in parallel, 并联(回路|线路|)(数|), 回路数
  in: {model: line+trafo=parallel}
scaling:
  name: scaling, 缩放系数
  say: scaling (factor|), scale factor, 缩放(系数|因子), 比例系数, scaling 系数
  unit: times
  in: {model: load+sgen+gen+storage=scaling}
power_factor:
  name: power factor, 功率因数
  say: lagging, lag, power factor, cos phi, cosphi, cos φ, 功率因数
  in: {flow: "ext_grid+gen+load+sgen=power_factor line+trafo={side}_power_factor"}
std_type:
  name: standard type, 型号
  say: (std|standard|) type, 型号, 类型
  in: {model: line+trafo=std_type}
max_voltage:
  name: upper voltage limit, 电压上限
  say: max vm pu
  unit: p.u.
  in: {model: bus=max_vm_pu}
min_voltage:
  name: lower voltage limit, 电压下限
  say: min vm pu
  unit: p.u.
  in: {model: bus=min_vm_pu}
max_loading:
  name: loading limit, 负载率限值
  say: max loading percent limit
  unit: percent
  in: {model: line+trafo=max_loading_percent}
max_p:
  name: maximum active power, 有功上限
  say: pmax, max p mw
  unit: MW
  adds: true
  in: {model: gen+ext_grid+sgen=max_p_mw}
min_p:
  name: minimum active power, 有功下限
  say: pmin, min p mw
  unit: MW
  adds: true
  in: {model: gen+ext_grid+sgen=min_p_mw}
max_q:
  name: maximum reactive power, 无功上限
  say: qmax, max q mvar
  unit: Mvar
  adds: true
  in: {model: gen+ext_grid+sgen=max_q_mvar}
min_q:
  name: minimum reactive power, 无功下限
  say: qmin, min q mvar
  unit: Mvar
  adds: true
  in: {model: gen+ext_grid+sgen=min_q_mvar}

# Other units of the quantities above.
voltage_percent:
  name: voltage, 电压
  unit: percent
  worst: min
  in: {flow: bus=vm_percent}
angle_rad:
  name: voltage angle, 电压相角
  unit: rad
  in: {flow: bus=va_rad}
voltage_drop_percent:
  name: voltage drop, 电压降
  unit: percent
  in: {flow: line+trafo=vm_difference_percent}
voltage_kv_drop:
  name: voltage drop, 电压降
  unit: kV
  in: {flow: "line=vm_{side}_kv"} # the difference between the two
voltage_sag:
  name: voltage drop from the slack, 相对平衡节点的电压降
  unit: p.u.
  with: voltage
  in: {flow: bus=vm_below_slack_pu}
voltage_sag_percent:
  name: voltage drop from the slack, 相对平衡节点的电压降
  unit: percent
  with: voltage
  in: {flow: bus=vm_below_slack_percent}
r_pu:
  name: resistance on the system base, 电阻标幺值
  unit: p.u.
  in: {model: line=r_pu, set: ""}
x_pu:
  name: reactance on the system base, 电抗标幺值
  unit: p.u.
  in: {model: line=x_pu, set: ""}
r_total:
  name: whole resistance, 总电阻
  unit: ohm
  adds: true
  in: {model: line=r_ohm, set: ""}
x_total:
  name: whole reactance, 总电抗
  unit: ohm
  adds: true
  in: {model: line=x_ohm, set: ""}
line_capacity:
  name: rated apparent power, 额定视在功率
  unit: MVA
  in: {model: line=rated_mva, set: ""}

# Distances from a limit or a rated value.
voltage_deviation:
  name: voltage deviation, 电压偏差
  say: (voltage|) deviation (from nominal|from rated|from unity|from 1.0 pu|from 1 pu|from nominal voltage|), 电压(偏差|偏移)(量|率|)
  unit: p.u.
  with: voltage
  in: {flow: bus=vm_deviation_pu}
voltage_deviation_percent:
  name: voltage deviation, 电压偏差
  unit: percent
  with: voltage
  in: {flow: bus=vm_deviation_percent}
headroom:
  name: headroom, 负载裕度
  say: >-
    (thermal|) margin, (thermal|spinning) headroom, (spare|unused|remaining|reserve|free) (thermal|) capacity, (spinning|) reserve,
    (负载|容量|热稳定|热稳|)(裕度|裕量|余量), (备用|剩余|富余)容量, 旋转备用
  unit: percent
  worst: min
  with: loading
  in: {flow: line+trafo=headroom_percent}
current_headroom:
  name: headroom, 电流裕度
  unit: kA
  worst: min
  with: current
  in: {flow: line=headroom_ka}
s_headroom:
  name: headroom, 容量裕度
  unit: MVA
  worst: min
  with: loading
  in: {flow: line+trafo=headroom_mva}
p_headroom:
  name: headroom, 有功裕度
  unit: MW
  adds: true
  worst: min
  with: p
  in: {flow: gen+ext_grid=headroom_mw}
q_headroom:
  name: reactive headroom, 无功裕度
  say: (reactive|reactive power|q|var) (headroom|reserve|margin), 无功(裕度|储备|备用)
  unit: Mvar
  adds: true
  worst: min
  with: q
  in: {flow: gen+ext_grid=headroom_mvar}
p_footroom:
  name: room above the minimum, 距有功下限的裕度
  unit: MW
  with: p
  in: {flow: gen+ext_grid=footroom_mw}
q_footroom:
  name: room above the reactive minimum, 距无功下限的裕度
  unit: Mvar
  with: q
  in: {flow: gen+ext_grid=footroom_mvar}
p_margin:
  name: margin to the nearer limit, 距有功限值的裕度
  unit: MW
  with: p
  in: {flow: gen+ext_grid=margin_mw}
q_margin:
  name: margin to the nearer reactive limit, 距无功限值的裕度
  unit: Mvar
  with: q
  in: {flow: gen+ext_grid=margin_mvar}
voltage_margin:
  name: margin to the nearer voltage limit, 距电压限值的裕度
  say: voltage margin, 电压裕度
  unit: p.u.
  worst: min
  with: voltage
  in: {flow: bus=vm_margin_pu}
voltage_headroom:
  name: room below the upper voltage limit, 距电压上限的裕度
  say: voltage headroom
  unit: p.u.
  worst: min
  with: voltage
  in: {flow: bus=vm_headroom_pu}
voltage_footroom:
  name: room above the lower voltage limit, 距电压下限的裕度
  say: voltage footroom
  unit: p.u.
  worst: min
  with: voltage
  in: {flow: bus=vm_footroom_pu}
efficiency:
  name: efficiency, 效率
  say: (transmission|transport|power transfer|) efficiency, (输电|传输|运行|)效率
  unit: percent
  worst: min
  in: {flow: line+trafo=efficiency_percent}
phase_loading:
  name: loading, 负载率
  unit: percent
  in: {three_phase: "line+trafo=loading_{phase}_percent"}

# What a bus has.
injection:
  name: net active power injection, 净注入有功功率
  unit: MW
  with: p
  in: {flow: bus=injection_mw}
reactive_injection:
  name: net reactive power injection, 净注入无功功率
  unit: Mvar
  with: q
  in: {flow: bus=injection_mvar}
demand:
  name: load, 负荷
  unit: MW
  in: {model: bus=load_p_mw, set: ""}
bus_generation:
  name: scheduled generation without the slack, 计划发电出力（不含平衡机）
  unit: MW
  in: {model: bus=generation_p_mw, set: ""}
reactive_demand:
  name: reactive load, 无功负荷
  unit: Mvar
  in: {model: bus=load_q_mvar, set: ""}
branch_count:
  name: number of branches, 所连支路数
  say: (node|bus|nodal|vertex) degree, connectivity, 节点度(数|), 度数
  in: {model: bus=branch_count, set: ""}
line_count:
  name: number of lines, 所连线路数
  in: {model: bus=line_count, set: ""}
neighbor_count:
  name: number of neighbours, 相邻母线数
  in: {model: bus=neighbor_count, set: ""}

# More input data. The source "context" is the network as a whole.
circuit_count:
  name: number of circuits between the same buses, 相同母线间的回路数
  in: {model: line+trafo=circuit_count, set: ""}
base_power:
  name: base power, 基准容量
  say: (mva|power) base, base (mva|power), s base, sbase, system base, 基准(容量|功率)
  unit: MVA
  in: {context: system=base_mva}
frequency:
  name: rated frequency, 额定频率
  say: (nominal|rated|base|) frequency, f hz, (额定|标称|)频率, 工频
  unit: Hz
  in: {context: system=frequency_hz}
ratio:
  name: rated ratio, 额定变比
  say: (turn|voltage|transformation|winding|rated|nominal|) ratio, (额定|)变比
  with: rated_voltage
  in: {model: trafo=rated_ratio, set: ""}
vector_group:
  name: vector group, 联结组别
  say: (vector|winding|connection) group, (联结|连接|接线|联接)组(别|标号|)
  in: {model: trafo=vector_group, set: ""}
no_load_current:
  name: no-load current, 空载电流
  say: (no load|magnetising|magnetizing|excitation) current, i 0 percent, 空载电流, 励磁电流
  unit: percent
  in: {model: trafo=i0_percent}
max_tap:
  name: highest tap position, 最高档位
  say: tap max
  in: {model: trafo+trafo3w=tap_max}
min_tap:
  name: lowest tap position, 最低档位
  say: tap min
  in: {model: trafo+trafo3w=tap_min}
tap_step:
  name: voltage step of a tap, 每档调压幅度
  say: tap step (size|percent), (size of a|voltage per) tap (step|), 每(档|挡)(的|)(调压|调节)(幅度|量|百分比), 级电压
  unit: percent
  in: {model: trafo+trafo3w=tap_step_percent}
energy:
  name: energy capacity, 储能容量
  say: (energy|storage) capacity, max e mwh, 储能(容量|电量)
  unit: MWh
  adds: true
  in: {model: storage=max_e_mwh}
state_of_charge:
  name: state of charge, 荷电状态
  say: state of charge, soc (percent|), 荷电状态
  unit: percent
  in: {model: storage=soc_percent}
cost_curve:
  name: cost coefficients, 成本系数
  say: (cost|polynomial cost) (coefficient|curve|data|parameter), (成本|费用)(系数|曲线|参数)
  in: {costs: gen+ext_grid+sgen=element}
