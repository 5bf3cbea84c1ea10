schema: capstone-suite/1
app: grid-inventory
cases:
  - name: each pack takes its own questions, and keeps its own context
    source: pandapower 3.4.0, runpp on case39
    replay: true
    steps:
      - ask: Which assets in warehouse-a need reordering?
        claims: [{value: asset-fuse-10a}]
      - ask: Run an AC power flow on the IEEE 39-bus network and report active power losses.
        claims: [{value: 43.641126, unit: MW}]
      - ask: Which of those are safety equipment?
        claims: [{value: asset-gloves-insulated}]

  - name: one question for both
    source: pandapower 3.4.0, runpp on case39
    ask: What are the losses of case39, and how many assets in warehouse-a need reordering?
    claims: [{value: 43.641126, unit: MW}, {value: 4}]

  - name: a model uses both in one answer
    source: pandapower 3.4.0, runpp on case39
    ask: What are the losses of case39, and how many assets does warehouse-a hold?
    model:
      - calls: [{tool: grid_context_open, arguments: {model_id: case39}}]
      - calls: [{tool: grid_analysis_powerflow_ac, arguments: {context_ref: "{{r1:/context_ref}}"}}]
      - calls: [{tool: inventory_catalog_open, arguments: {catalog_id: warehouse-a}}]
      - answer: "The losses are {{r2:/total_active_loss/value}}, and the catalog holds {{r3:/asset_count}} assets."
    claims: [{value: 43.641126, unit: MW}, {value: 12}]
