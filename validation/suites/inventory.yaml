# The expected values are read off the built-in catalog's file, warehouse-a.json.
schema: capstone-suite/1
app: inventory
cases:
  - name: the authority describes itself
    call: environment.describe
    expect:
      /protocol: inventory-capability
      /executable_capabilities/*/id: [catalog.open, asset.list, asset.get, stock.summary, stock.adjust]

  - name: what needs reordering, then a follow-up
    replay: true
    steps:
      - ask: Which assets in warehouse-a need reordering?
        claims: [{value: asset-bearing-6204}, {value: asset-fuse-10a}, {value: asset-gloves-insulated}, {value: asset-pump-seal}, {value: 4, label: matching}]
      - ask: Which of those are electrical?
        claims: [{value: asset-fuse-10a}, {value: 1, label: matching}]
        omits: [asset-pump-seal, asset-breaker-16a]
      - ask: What about safety?
        claims: [{value: asset-gloves-insulated}]
        omits: [asset-hard-hat]

  - name: one asset by name, then by pronoun
    steps:
      - ask: How many hard hats do we have?
        claims: [{value: 28, unit: each, label: asset-hard-hat}]
      - ask: Where is it?
        claims: [{value: cabinet-c}]
      - ask: Does it need reordering?
        claims: [{value: false}]

  - name: a level that is met exactly needs reordering
    steps:
      - {ask: "Do the insulated gloves need reordering?", claims: [{value: true}]}
      - {ask: "Are they below their reorder level?", claims: [{value: false}]}
      - {ask: "How many assets are below their reorder level?", claims: [{value: 3}]}

  - name: whether there is any
    steps:
      - {ask: "Do we have any pump seal kits?", claims: [{value: false}, {value: 0}]}
      - {ask: "Is the drive belt out of stock?", claims: [{value: false}, {value: 22}]}

  - name: totals
    steps:
      - ask: What is the total quantity on hand in warehouse-a?
        claims: [{value: 1213}, {value: 12}]
      - ask: How many mechanical items are in rack B?
        claims: [{value: 4}]

  - name: a ranking, which a follow-up cannot filter
    no_provider: true
    steps:
      - ask: Which three assets have the most stock?
        claims: [{value: 850, unit: m}, {value: 120, unit: m}, {value: 64, unit: box}]
      - ask: Which of those need reordering?
        status: declined

  - name: in Chinese
    ask: warehouse-a 中有多少种资产需要补货？
    claims: [{value: 4}]

  - name: what the catalog does not hold
    steps:
      - {ask: "Which assets in warehouse-b need reordering?", status: declined, says: [no catalog]}
      - {ask: "Which assets cost more than 5 dollars?", status: declined}
      - {ask: "How many unicorns are in stock?", status: declined, says: [unicorns]}

  - name: the user's own file
    files: [data/store room.csv]
    replay: true
    ask: Which items need reordering?
    claims: [{value: P-200}, {value: 1200, unit: Stk}, {value: 1, label: matching}]

  - name: a write waits for approval
    no_provider: true
    steps:
      - {ask: Add 5 to asset-fuse-10a, status: declined, says: [capstone approve]}
      - {ask: "How many of asset-fuse-10a are in stock?", claims: [{value: 35}]}

  - name: an approved write is applied once
    approve: [stock.adjust]
    replay: true
    steps:
      - call: stock.adjust
        arguments: &delivery {catalog_id: warehouse-a, asset_id: asset-fuse-10a, change: 20, reference: DN-7}
        expect: {/applied: true, /asset/quantity_on_hand: 55}
      - call: stock.adjust
        arguments: *delivery
        expect: {/applied: false, /asset/quantity_on_hand: 55}
      - call: stock.adjust
        arguments: {catalog_id: warehouse-a, asset_id: asset-fuse-10a, change: 21, reference: DN-7}
        error: reference_reused
      - call: stock.adjust
        arguments: {catalog_id: warehouse-a, asset_id: asset-fuse-10a, change: -56}
        error: insufficient_stock
      - ask: How many assets need reordering?
        claims: [{value: 3}]

  - name: a scripted model
    ask: How many assets need reordering?
    model:
      - calls: [{tool: inventory_catalog_open, arguments: {catalog_id: warehouse-a}}]
      - calls: [{tool: inventory_stock_summary, arguments: {context_ref: "{{r1:/context_ref}}"}}]
      - answer: "{{r2:/reorder_candidate_count}} assets need reordering."
    claims: [{value: 4}]
