# One case at least for each capability. A topic with many has a file of its own beside this one.
schema: capstone-suite/1
app: grid
cases:
  - name: the catalogs
    source: pandapower 3.4.0, its standard types and the arguments of create_load
    steps:
      - {call: environment.describe, expect: {/protocol: grid-capability, /protocol_version: "1.0"}}
      - {call: model.list, expect: {/models/0/source: pandapower.networks.GBnetwork}}
      - {call: model.creator.list, expect: {/creators/0/id: asymmetric_load}}
      - {call: model.creator.describe, arguments: {creator: load}, expect: {/parameters/0/name: bus, /parameters/1/name: p_mw}}
      - call: model.std_type.list
        arguments: {kind: line, name: NA2XS2Y 1x95 RM/25 12/20 kV}
        expect: {/types/0/parameters/r_ohm_per_km: 0.313, /types/0/parameters/max_i_ka: 0.252}
      - {call: analysis.operation.list, expect: {/operations/0/id: powerflow.ac}}
      - {call: analysis.operation.describe, arguments: {operation: powerflow.dc}, expect: {/pandapower_operation: rundcpp}}

  - name: the data of case39
    source: pandapower 3.4.0, case39
    steps:
      - {call: context.open, arguments: {model_id: case39}, as: net, expect: {/counts/buses: 39, /counts/lines: 35, /counts/transformers: 11}}
      - {call: context.get, arguments: &net {context_ref: "{{net:/context_ref}}"}, expect: {/counts/buses: 39}}
      - call: model.element.get
        arguments: {<<: *net, kind: bus, namespace: name, identifier: "6"}
        expect: {/element/index: 5}
      - {call: model.dataset.list, arguments: *net, expect: {/datasets/0/dataset: network.buses, /datasets/0/row_count: 39}}
      - {call: model.dataset.describe, arguments: {<<: *net, dataset: network.load}, expect: {/row_count: 21}}
      - call: model.dataset.query
        arguments: {<<: *net, dataset: network.line, select: [from_bus, to_bus], where: {index: 11}}
        expect: {/rows/0/from_bus: 5, /rows/0/to_bus: 10}
      - call: model.aggregate
        arguments: {<<: *net, dataset: network.load, metrics: [{field: p_mw, operation: sum, alias: demand}]}
        expect: {/rows/0/demand: 6254.23}
      - {call: model.constraints.describe, arguments: *net, expect: {/constraints/0/lower: 0.94, /constraints/0/upper: 1.06}}
      - {call: topology.components.get, arguments: *net, expect: {/component_count: 1, /components/0/branch_count: 46}}
      - call: topology.branch.endpoints.get
        arguments: {<<: *net, kind: line, namespace: pandapower_index, identifier: "11"}
        expect: {/from_bus/name: "6", /to_bus/name: "11"}

  - name: a power flow of case39 and what follows from it
    source: pandapower 3.4.0, runpp on case39
    replay: true
    steps:
      - {call: context.open, arguments: {model_id: case39}, as: net}
      - {call: analysis.powerflow.ac.run, arguments: *net, as: flow, expect: {/converged: true, /total_active_loss/value: 43.641126}}
      - call: evidence.get
        arguments: {evidence_ref: "{{flow:/evidence_refs/0}}"}
        expect: {/document/evidence_type: analysis_result}
      - {call: result.dataset.list, arguments: &flow {result_ref: "{{flow:/result_ref}}"}, expect: {/operation: powerflow.ac}}
      - {call: result.dataset.describe, arguments: {<<: *flow, dataset: result.res_line}, expect: {/row_count: 35}}
      - call: result.dataset.query
        arguments: {<<: *flow, dataset: result.res_bus, select: [index, vm_pu], sort: {field: vm_pu, direction: ascending}, limit: 1}
        expect: {/rows/0/index: 30, /rows/0/vm_pu: 0.982}
      - call: result.aggregate
        arguments: {<<: *flow, dataset: result.res_line, metrics: [{field: pl_mw, operation: sum, alias: losses}]}
        expect: {/rows/0/losses: 31.06361975}
      - call: result.branches.rank
        arguments: {<<: *flow, metric: loading_percent, direction: descending, limit: 3, element_kind: line}
        expect: {/branches/*/pandapower_index: [21, 11, 26], /branches/*/metric_value: [73.37094457, 67.152867, 65.72996388]}
      - {call: analysis.result.violations.evaluate, arguments: *flow, as: violations, expect: {/summary/violation_count: 1}}
      - call: analysis.result.risk.rank
        arguments: {result_ref: "{{violations:/result_ref}}"}
        expect: {/rankings/0/value: 1.0636, /rankings/0/limit: 1.06}

  - name: five percent more load
    source: pandapower 3.4.0, runpp on case39 with load.p_mw times 1.05
    steps:
      - {call: context.open, arguments: {model_id: case39}, as: net}
      - {call: analysis.run, arguments: {<<: *net, operation: powerflow.ac, options: {}}, as: before}
      - call: model.revision.derive
        arguments: {<<: *net, patches: [{operation: scale, kind: load, selector: {where: {}}, fields: [p_mw], factor: 1.05}]}
        as: grown
        expect: {/origin: derived, /counts/buses: 39}
      - {call: model.lineage.get, arguments: {context_ref: "{{grown:/context_ref}}"}, expect: {/steps/1/origin: derived}}
      - call: analysis.run
        arguments: {context_ref: "{{grown:/context_ref}}", operation: powerflow.ac, options: {}}
        as: after
        expect: {/summary/total_active_loss_mw: 43.91960364}
      - call: result.compare
        arguments: {base_result_ref: "{{before:/result_ref}}", candidate_result_ref: "{{after:/result_ref}}", dataset: result.res_ext_grid, fields: [p_mw]}
        expect: {/rows/0/values/p_mw/base: 677.8711256, /rows/0/values/p_mw/candidate: 990.8611032}

  - name: the outage of line 11
    source: pandapower 3.4.0, runpp on case39 with line 11 out of service
    steps:
      - {call: context.open, arguments: {model_id: case39}, as: net}
      - {call: model.element.get, arguments: {<<: *net, kind: line, namespace: pandapower_index, identifier: "11"}, as: line}
      - call: analysis.contingency.n_minus_one.run
        arguments: {<<: *net, branch_refs: ["{{line:/asset_ref}}"]}
        expect: {/scenarios/0/max_loading_percent: 105.9754309, /scenarios/0/min_vm_pu: 0.982}

  - name: a feeder made from nothing
    source: pandapower 3.4.0, runpp on the same elements
    steps:
      - call: model.create
        arguments:
          name: feeder
          elements:
            - {id: a, creator: bus, arguments: {vn_kv: 20}}
            - {id: b, creator: bus, arguments: {vn_kv: 20}}
            - {id: supply, creator: ext_grid, arguments: {bus: 0}}
            - {id: cable, creator: line, arguments: {from_bus: 0, to_bus: 1, length_km: 2, std_type: NA2XS2Y 1x95 RM/25 12/20 kV}}
            - {id: works, creator: load, arguments: {bus: 1, p_mw: 1.5}}
        as: net
        expect: {/counts/buses: 2}
      - {call: analysis.powerflow.ac.run, arguments: *net, expect: {/total_active_loss/value: 0.0035389043}}

  - name: a long table and the load cases
    source: pandapower 3.4.0, mv_oberrhein and its two scenarios
    steps:
      - {call: context.open, arguments: {model_id: mv_oberrhein}, as: net}
      - {call: model.case.list, arguments: *net, expect: {/cases/0/case: load, /cases/1/case: generation}}
      - {call: model.dataset.query, arguments: {<<: *net, dataset: network.bus, select: [index]}, as: page}
      - {call: artifact.get, arguments: {artifact_ref: "{{page:/artifact_ref}}"}, expect: {/page/row_count: 179}}

  - name: the losses, in English
    source: pandapower 3.4.0, runpp on case39
    ask: Run an AC power flow on the IEEE 39-bus network and report active power losses.
    claims: [{value: 43.641126, unit: MW}]

  - name: a line's ends, in Chinese
    source: pandapower 3.4.0, case39
    ask: IEEE-39节点系统中线路11连接哪两个母线?
    claims: [{value: "6"}, {value: "11"}]

  - name: a line that does not exist
    ask: What is the loading of line 171 in case39?
    status: declined
