schema: capstone-suite/1
app: grid
cases:
  - name: the optimal power flows of case9
    source: pandapower 3.4.0, runopp and rundcopp
    steps:
      - {call: context.open, arguments: {model_id: case9}, as: net}
      - call: analysis.run
        arguments: {context_ref: "{{net:/context_ref}}", operation: opf.dc, options: {}}
        expect: {/summary/objective: 5216.0266}
      - call: analysis.run
        arguments: {context_ref: "{{net:/context_ref}}", operation: opf.ac, options: {}}
        expect: {/summary/objective: 5311.912}

  - name: a Ward equivalent of case9
    source: pandapower 3.4.0, get_equivalent
    steps:
      - {call: context.open, arguments: {model_id: case9}, as: net}
      - call: model.dataset.query
        arguments: {context_ref: "{{net:/context_ref}}", dataset: network.buses, select: [asset_ref]}
        as: buses
      - call: model.equivalent.derive
        arguments:
          context_ref: "{{net:/context_ref}}"
          equivalent_type: ward
          boundary_bus_refs: ["{{buses:/rows/4/asset_ref}}", "{{buses:/rows/8/asset_ref}}"]
          internal_bus_refs: ["{{buses:/rows/0/asset_ref}}"]
        expect: {/counts/buses: 4, /counts/lines: 3, /max_vm_error_pu: 0}
