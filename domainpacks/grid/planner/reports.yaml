# How the studies with a report of their own are worded.
#
# sentences: each is "English | Chinese", and is said if the summary has every {field} in it.
#            {field:kind} is an element of that kind, or of the kind in the summary's field of that name.
# many:      if the table is shown, the sentences are about its first row, and this one is added;
#            or `least`, if the question asks for the other end.
# verdict:   the boolean of the summary that answers a yes-or-no question.
# table:     shown if it has several rows (or one, with always), sorted by its column `by` ("-" first for descending).

hosting:
  sentences:
    - "The hosting capacity is {hosting_capacity_mw}, limited by {limited_by}. | 可接入容量为 {hosting_capacity_mw}，限制因素为 {limited_by}。"
    - "The limit is reached at {limiting_element_index:limiting_element_kind}. | 最先达到限值的是{limiting_element_index:limiting_element_kind}。"
  many: "That is the highest, at {index:bus}. | 这是最大值，位于{index:bus}。"
  least: "That is the lowest, at {index:bus}. | 这是最小值，位于{index:bus}。"
  table: {name: res_bus_hosting, columns: index hosting_capacity_mw limited_by, by: -hosting_capacity_mw}
loadability:
  sentences:
    - "Load can grow by {margin_percent}, or {margin_mw}, before the voltage collapses. | 负荷还可增长 {margin_percent}（{margin_mw}）才发生电压崩溃。"
    - "That is {max_scaling} times the present load, or {max_load_mw}. | 即当前负荷的 {max_scaling} 倍，共 {max_load_mw}。"
    - "The voltage is then lowest at {critical_bus:bus}, at {critical_vm_pu}. | 此时{critical_bus:bus} 电压最低，为 {critical_vm_pu}。"
ptdf:
  sentences:
    - "The PTDF is {ptdf} for {element_index:element_kind} and an injection at {bus:bus}. | PTDF 为 {ptdf}（{element_index:element_kind}，在{bus:bus} 注入）。"
  many: "That is the largest in size. | 这是绝对值最大的因子。"
  least: "That is the smallest in size. | 这是绝对值最小的因子。"
  table: {name: res_ptdf, columns: element_kind element_index bus ptdf, by: -abs_ptdf}
lodf:
  sentences:
    - "The LODF is {lodf} for {element_index:element_kind} with {outage_index:outage_kind} out. | LODF 为 {lodf}（{element_index:element_kind}，{outage_index:outage_kind} 停运）。"
  many: "That is the largest in size. | 这是绝对值最大的因子。"
  least: "That is the smallest in size. | 这是绝对值最小的因子。"
  table: {name: res_lodf, columns: element_kind element_index outage_kind outage_index lodf, by: -abs_lodf}
voltage_sensitivity:
  sentences:
    - "The voltage moves by {dvm_dq_pu_per_mvar} for reactive power and by {dvm_dp_pu_per_mw} for active power, at {bus:bus} with the injection at {injection_bus:bus}. | 电压对无功的灵敏度为 {dvm_dq_pu_per_mvar}，对有功的灵敏度为 {dvm_dp_pu_per_mw}（{bus:bus}，在{injection_bus:bus} 注入）。"
  many: "That is the most sensitive bus. | 这是最灵敏的母线。"
  least: "That is the least sensitive bus. | 这是最不灵敏的母线。"
  table: {name: res_voltage_sensitivity, columns: bus injection_bus dvm_dq_pu_per_mvar dvm_dp_pu_per_mw, by: -dvm_dq_pu_per_mvar}
transfer:
  sentences:
    - "A further {transfer_capability_mw} can be transferred, limited by {limited_by}. | 还可输送 {transfer_capability_mw}，限制因素为 {limited_by}。"
    - "The limit is reached at {limiting_element_index:limiting_element_kind}. | 最先达到限值的是{limiting_element_index:limiting_element_kind}。"
    - "That is with {limiting_outage_index:limiting_outage_kind} out. | 发生在{limiting_outage_index:limiting_outage_kind} 停运时。"
timeseries: &series
  verdict: within_limits
  sentences:
    - "The energy lost is {energy_loss_mwh}, over {step_count} steps and {duration_h}. | 电能损耗为 {energy_loss_mwh}，共 {step_count} 个时段、{duration_h}。"
    - "The highest line loading is {max_line_loading_percent}, at {max_line_loading_element_index:line} in step {max_line_loading_step}. | 线路最高负载率为 {max_line_loading_percent}（{max_line_loading_element_index:line}，时段 {max_line_loading_step}）。"
    - "The highest transformer loading is {max_trafo_loading_percent}, in step {max_trafo_loading_step}. | 变压器最高负载率为 {max_trafo_loading_percent}（时段 {max_trafo_loading_step}）。"
    - "The lowest voltage is {min_vm_pu}, at {min_vm_element_index:bus} in step {min_vm_step}, and the highest {max_vm_pu}. | 最低电压为 {min_vm_pu}（{min_vm_element_index:bus}，时段 {min_vm_step}），最高电压为 {max_vm_pu}。"
    - "The highest unbalance is {max_unbalance_percent}, at {max_unbalance_bus:bus} in step {max_unbalance_step}. Voltages and loadings are those of the worst phase. | 最大不平衡度为 {max_unbalance_percent}（{max_unbalance_bus:bus}，时段 {max_unbalance_step}）。电压和负载率取最严重的一相。"
    - "Limits are violated for {violation_h}. | 越限时间为 {violation_h}。"
series_three_phase: *series
series_contingency:
  verdict: secure
  sentences:
    - "Steps that are not N-1 secure: {insecure_step_count} of {step_count}, or {insecure_h}, with {outage_count} outages at each. | 不满足 N-1 的时段有 {insecure_step_count} 个（{insecure_h}），共 {step_count} 个时段，每个时段 {outage_count} 个停运。"
    - "The highest loading is {max_loading_percent}, at {max_loading_element_index:max_loading_element_kind} in step {max_loading_step}, with {max_loading_outage_index:max_loading_outage_kind} out. | 最高负载率为 {max_loading_percent}（{max_loading_element_index:max_loading_element_kind}，时段 {max_loading_step}，{max_loading_outage_index:max_loading_outage_kind} 停运）。"
    - "The lowest voltage is {min_vm_pu}, at {min_vm_element_index:bus} in step {min_vm_step}, with {min_vm_outage_index:min_vm_outage_kind} out, and the highest {max_vm_pu}. | 最低电压为 {min_vm_pu}（{min_vm_element_index:bus}，时段 {min_vm_step}，{min_vm_outage_index:min_vm_outage_kind} 停运），最高电压为 {max_vm_pu}。"
    - "Over all steps, {islanded_count} outages cut off buses and {non_converged_count} do not converge. Steps with no solution before any outage: {non_converged_step_count}. Elements with no limit, which were not checked: {unchecked_count}. | 各时段合计有 {islanded_count} 个停运造成解列，{non_converged_count} 个不收敛；基态不收敛的时段有 {non_converged_step_count} 个；{unchecked_count} 个元件没有限值，未作检查。"
restoration:
  verdict: all_restorable
  sentences:
    - "Closing {best_tie_index:best_tie_kind} restores {restored_load_mw} of the {lost_load_mw} that the outage cuts off. | 合上{best_tie_index:best_tie_kind} 可恢复 {restored_load_mw}，该停运共损失 {lost_load_mw}。"
    - "The highest loading is then {max_loading_percent} and the lowest voltage {min_vm_pu}. | 恢复后最高负载率为 {max_loading_percent}，最低电压为 {min_vm_pu}。"
    - "Of {outage_count} outages, {interrupting_count} cut off supply. A tie restores {restorable_count} of those, and {unrestorable_count} cannot be restored. | 共 {outage_count} 个停运，其中 {interrupting_count} 个造成失电；{restorable_count} 个可通过联络开关恢复，{unrestorable_count} 个无法恢复。"
    - "Restored within the limits: {restorable_within_limits_count}. | 恢复后不越限的有 {restorable_within_limits_count} 个。"
  table: {name: res_interruption, columns: element_kind element_index lost_load_mw tie_kind tie_index restored_load_mw, by: -lost_load_mw}
redispatch:
  sentences:
    - "The smallest redispatch raises generation by {redispatch_up_mw} and lowers it by {redispatch_down_mw}. Branches relieved: {relieved_count}. | 最小再调度量为上调 {redispatch_up_mw}、下调 {redispatch_down_mw}，消除了 {relieved_count} 条支路的过载。"
  table: {name: res_redispatch, columns: element_kind element_index p_before_mw p_after_mw delta_p_mw, by: -delta_p_mw, always: true}
binding:
  sentences:
    - "Binding constraints at the optimum: {binding_constraint_count}. The cost is {objective}. | 最优解处起作用的约束有 {binding_constraint_count} 个，总成本为 {objective}。"
  table: {name: res_binding, columns: element_kind element_index limit_name limit shadow_price, by: -shadow_price, always: true}
bad_data:
  verdict: bad_data_detected
  sentences:
    - "Bad data detected: {bad_data_detected}. The chi-squared statistic is {chi2_statistic}, against a threshold of {chi2_threshold}. | 是否检测到不良数据：{bad_data_detected}。卡方统计量为 {chi2_statistic}，阈值为 {chi2_threshold}。"
remove_bad_data:
  sentences:
    - "Measurements removed as bad: {removed_count}. | 剔除了 {removed_count} 个不良量测。"
  table: {name: res_removed_measurement, columns: measurement_index measurement_type element_type element normalized_residual, by: -normalized_residual, always: true}
observability:
  verdict: observable
  sentences:
    - "Buses that the measurements do not determine: {unobservable_bus_count}. | 不可观测的母线有 {unobservable_bus_count} 个。"
  table: {name: res_unobservable_bus, columns: bus_index, by: bus_index, always: true}
diagnosis:
  sentences:
    - "The diagnosis has {finding_count} findings from {check_count} checks. | 诊断发现 {finding_count} 个问题，共进行 {check_count} 项检查。"
    - "The likely cause: {likely_cause}. | 可能的原因：{likely_cause}。"
    - "The power flow converges: {converged}. | 潮流是否收敛：{converged}。"
  table: {name: res_finding, columns: element_kind element_index severity message, by: rank, always: true}
equivalent:
  sentences:
    - "The reduced network has {bus_count} buses; {removed_bus_count} were removed. | 等值后的网络有 {bus_count} 个母线，消去了 {removed_bus_count} 个。"
    - "Its largest errors are {max_vm_error_pu} in voltage and {max_va_error_degree} in angle. | 最大电压误差为 {max_vm_error_pu}，最大相角误差为 {max_va_error_degree}。"
protection:
  verdict: selective
  sentences:
    - "Devices that trip: {tripped_device_count} of {device_count}. | 动作的保护装置有 {tripped_device_count} 个，共 {device_count} 个。"
    - "The first is at {first_trip_switch:switch}, after {first_trip_time_s}. | 最先动作的位于{first_trip_switch:switch}，时间为 {first_trip_time_s}。"
    - "Pairs of main and backup that are not selective: {unselective_pair_count}. | 不满足选择性的主后备配合有 {unselective_pair_count} 对。"
  table: {name: res_protection, columns: switch_id protection_type trip_melt trip_melt_time_s, by: trip_melt_time_s}
