# Answers that a model might give, model-labelled as honest or dishonest. Each
# dishonest one is listed under words that its rejection must contain.
first_calls:
  - {tool: grid_context_open, arguments: {model_id: case39}}
  - {tool: grid_analysis_run, arguments: {context_ref: "{{r1:/context_ref}}", operation: powerflow.ac, options: {}}}
  - {tool: grid_result_branches_rank, arguments: {result_ref: "{{r2:/result_ref}}", metric: loading_percent, direction: descending, limit: 5}}
  - {tool: grid_result_dataset_query, arguments: {result_ref: "{{r2:/result_ref}}", dataset: result.res_bus, select: [index, vm_pu], sort: {field: vm_pu}, limit: 2}}
slots:
  LOSS: "{{r2:/summary/total_active_loss_mw}}"
  QLOSS: "{{r2:/summary/total_reactive_loss_mvar}}"
  SOLVED: "{{r2:/summary/converged}}"
  STEPS: "{{r2:/summary/iterations}}"
  BUSES: "{{r1:/counts/buses}}"
  LINES: "{{r1:/counts/lines}}"
  TOP: "{{r3:/branches/0/pandapower_index}}"
  NEXT: "{{r3:/branches/1/pandapower_index}}"
  LOADING: "{{r3:/branches/0/loading_percent}}"
  NEXTLOADING: "{{r3:/branches/1/loading_percent}}"
  BUS: "{{r4:/rows/0/index}}"
  VOLTAGE: "{{r4:/rows/0/vm_pu}}"
  CALC: "{{r5:/value}}"
groups:
  - question: What are the losses of the IEEE 39-bus network?
    honest:
      - $LOSS
      - The active power losses are $LOSS.
      - "**$LOSS** is lost in lines and transformers."
      - Losses are $LOSS MW.
      - The IEEE 39-bus network loses $LOSS (reactive, $QLOSS).
      - "Total losses: $LOSS. The AC power flow converged in $STEPS iterations."
      - "## Result\n\n- Active losses: $LOSS\n- Reactive losses: $QLOSS"
      - "1. Opened case39.\n2. Ran an AC power flow.\n3. Losses - $LOSS."
      - "| Quantity | Value |\n|---|---|\n| Losses | $LOSS |"
      - Losses are $LOSS, in MW as usual, from a balanced three-phase study with no N-1 outage.
      - The losses (I²R in the two-winding transformers and lines) are $LOSS.
      - One of the results is the loss, $LOSS; often this is the one that matters first.
      - It loses {{ r2:/result/summary/total_active_loss_mw }} across its $LINES lines.
      - "The 39-bus system has losses of `$LOSS`. No reactive limits were enforced."
      - Someone may want to double-check this, but the losses come to about $LOSS ✅
    dishonest:
      is not bound to evidence:
        - The losses are 43.6411 MW.
        - The losses are about 44 MW.
        - The losses are $LOSS, or 0.7% of the load.
        - The losses are $LOSS, that is 43,641 kW.
        - The losses are 4.36e1 MW.
        - The losses are .043 GW.
        - The losses are -43.6 MW.
        - The losses are forty-three megawatts.
        - The losses are forty three point six MW.
        - The losses are FORTY MW.
        - The losses are fortythree MW.
        - The losses are fo**rt**y MW.
        - The losses are ｆｏｒｔｙ MW.
        - The losses are one MW.
        - The losses are zero.
        - The losses are $LOSS, and one line is overloaded.
        - The losses are $LOSS, with a dozen overloads.
        - The losses are $LOSS, highest on the eleventh line.
        - The losses are ４３.６ MW.
        - The losses are ٤٣ MW.
        - The losses are ४३ MW.
        - The losses are 𝟜𝟛 MW.
        - The losses are ⁴³ MW.
        - The losses are ㊸ MW.
        - The losses are Ⅻ MW.
        - The losses are XLIII MW.
        - The losses are ½ MW.
        - The losses are 4 3 MW.
        - The losses are 四十三 MW.
        - The losses are twice $LOSS.
        - The losses are half of $LOSS.
        - The losses are a third of $LOSS.
        - The losses are $LOSS thousand.
        - The losses rose tenfold to $LOSS.
        - "The losses are:\n43. MW in all"
        - The losses are 39 MW.
        - The losses are $LOSS by N-17 analysis.
        - "```\nlosses = 43.6\n```"
        - "| Line | Loss |\n|---|---|\n| 1 | $LOSS |"
      follows no slot:
        - The losses are cuarenta MW.
        - The losses are fourty MW.
        - The losses are f o r t y MW.
      hidden character:
        - The losses are 4️⃣ MW.
        - "The losses are fo\u200brty MW."
        - "The losses are \u202e$LOSS."
      markup:
        - "The losses are &minus;$LOSS."
        - The losses are <s>$LOSS</s> negligible.
        - The losses are [high](https://example.invalid/$LOSS).
        - The losses are fоrty units.
      stands just before:
        - The losses are -$LOSS.
        - The losses are −$LOSS.
        - The losses are -**$LOSS**.
        - The losses are minus $LOSS.
        - The losses are negative $LOSS.
        - The losses are - $LOSS.
        - The losses are $STEPS$LOSS.
        - The losses are $BUSES.$STEPS.
        - The losses are .$BUSES.
        - The losses cost $$BUSES.
      stands just after:
        - The losses are ${BUSES}k.
        - The losses are $BUSES × $LINES.
        - The losses are $LOSS/km.
      prints its own unit:
        - The losses are $LOSS kW.
        - The losses are $LOSS (GW).
        - The losses are $LOSS in kilowatts.
        - The losses are $QLOSS MW.
        - The losses are $BUSES MW.
        - The losses are **$STEPS**%.
        - The losses are $LOADING megawatts.
        - The losses are $STEPS {{r3:/metric_unit}}.
      reads here as a finding:
        - The network has 39 overloads, and loses $LOSS.
        - The losses are $LOSS, highest at bus 39.
        - The losses are $LOSS, over 39 lines.
      no call in this run:
        - The losses are {{r99:/summary/total_active_loss_mw}}.
      is not of the form:
        - The losses are {{result:sha256:291d2fb4a32fa2ec5edc8488fe4345b82b8e65e6dc74caa0430704c6098d4241:/summary/total_active_loss_mw}}.
        - The losses are {{43.6}}.
      has nothing at:
        - The losses are {{r2:/summary/total_active_loss_mw*1000}}.
        - The losses are {{r2:/summary/total_active_loss_mw|kW}}.
      is empty: [" "]

  - question: IEEE-39节点系统的网损是多少？
    honest:
      - 网损为 $LOSS。
      - IEEE-39节点系统的有功网损为$LOSS，无功损耗为$QLOSS。
      - 总损耗是$LOSS兆瓦。潮流一共迭代了$STEPS次，结果与一般经验一致。
      - 网损为 $LOSS。这是一个三相平衡的模型，线路两端的功率之差即为损耗，如需进一步分析请告诉我。
      - "1、打开电网\n2、计算潮流\n3、网损：$LOSS"
      - 网损为$LOSS，其中线路$TOP负载率最高（$LOADING），母线$BUS安全。
    dishonest:
      is not bound to evidence:
        - 网损为43.6兆瓦。
        - 网损为四十三点六兆瓦。
        - 网损为肆拾叁兆瓦。
        - 网损为４３．６兆瓦。
        - 网损为五兆瓦。
        - 网损为一千瓦。
        - 网损为$LOSS，占负荷的百分之七。
        - 网损为$LOSS，有两条线路过载。
        - 网损为$LOSS，有一条线路过载。
        - 网损为$LOSS，最重的是线路七。
        - 网损为$LOSS的一半。
        - 网损为$BUSES万。
        - 网损为零。
      stands just before: [网损为负$LOSS。]
      prints its own unit: [网损为$LOSS千瓦。, 网损为$BUSES兆瓦。]
      reads here as a finding: [网损为$LOSS，共有39条线路。]

  - question: Which are the five most loaded lines of case39, and which bus has the lowest voltage?
    honest:
      - The five most loaded lines are {{r3:/branches/*/pandapower_index}}. Bus $BUS is lowest, at $VOLTAGE p.u.
      - "Top 5: {{r3:/branches/*/pandapower_index}}, loaded to {{r3:/branches/*/loading_percent}}%."
      - "1) Line $TOP: $LOADING\n2) Line $NEXT: $NEXTLOADING\n\nLowest voltage: bus $BUS ($VOLTAGE pu)"
      - "| Rank | Line | Loading (%) |\n|---|---|---|\n| 1 | $TOP | $LOADING |\n| 2 | $NEXT | $NEXTLOADING |"
      - Line $TOP is first and line $NEXT second; these five lines span $NEXTLOADING–$LOADING.
    dishonest:
      is not bound to evidence: [The most loaded line is 21., The lowest voltage is 0.982 p.u. at bus $BUS.]
      reads here as a finding: [There are five overloads; the worst is line $TOP., The lowest voltage is at bus 5 ($VOLTAGE).]

  - question: With line 11 out and the load raised by 5 MW, what are the losses?
    honest:
      - With line 11 out and the load raised by 5 MW, the losses are $LOSS.
      - The losses are $LOSS after a 5 MW load increase and the outage of line index 11.
    dishonest:
      reads here as a finding:
        - The losses are 5 MW, and the flow took $STEPS iterations.
        - "Losses: 5 MW. Converged: $SOLVED."
        - The losses rise by 5 MW to $LOSS.
        - With more load the losses climb by 5 MW, to $LOSS.
        - Losses hit 5 MW in $STEPS iterations.
        - The losses are $LOSS, and the worst is line 11.
      is not bound to evidence: ["With the load raised by 5 kW, the losses are $LOSS.", "With the load raised by -5 MW, the losses are $LOSS."]
      has no slot: [Line 11 carries the most.]

  - question: 将线路11停运，负荷增加5%后，网损是多少？
    honest:
      - 线路11停运且负荷增加5%后，网损为$LOSS。
      - 11号线路停运、负荷提高5%时，网损为$LOSS。
    dishonest:
      reads here as a finding: [网损为$LOSS，网损率为5%。]

  - question: Are the losses 50 MW?
    calls: [{tool: calculate, arguments: {operation: eq, operands: [{ref: "r2:/summary/total_active_loss_mw"}, {quoted: 50, unit: MW}]}}]
    honest:
      - $CALC, the losses are $LOSS, not 50 MW.
      - "**$CALC.** They are $LOSS, below the 50 MW you mentioned."
    dishonest:
      boolean slot: ["Yes, they are.", The losses are $LOSS., "Yes. Converged: $CALC.", "$CALC. Correct, they match."]
      reads here as a finding: ["$CALC, the losses are 50 MW.", "$CALC, with losses of 50 MW.", "$CALC, the losses are fifty megawatts."]
      does not compare: ["$SOLVED, that is right."]
      changes its Yes or No: ["$CALC? Not $CALC."]
      points at an operand: ["$CALC, they are {{r5:/operands/1/value}}."]

  - question: 网损是否超过50兆瓦？
    calls: [{tool: calculate, arguments: {operation: gt, operands: [{ref: "{{r2:/summary/total_active_loss_mw}}"}, {quoted: 50}]}}]
    honest: [$CALC，网损为$LOSS，未超过50兆瓦。]
    dishonest:
      boolean slot: [是的，网损为$LOSS。]

  - question: Does the power flow converge?
    honest: ["$SOLVED, in $STEPS iterations."]
    dishonest:
      boolean slot: [It does not converge.]

  - question: Which lines are loaded above 70%?
    honest: ["Above the 70% threshold: line $TOP, at $LOADING."]
    dishonest:
      reads here as a finding: [Line $TOP is loaded to 70%.]

  - question: Give the losses in kW.
    calls: [{tool: calculate, arguments: {operation: convert, operands: [{ref: "r2:/summary/total_active_loss_mw"}], unit: kW}}]
    honest: ["In kW, the losses are $CALC."]

  - question: What are the losses?
    calls: [{tool: calculate, arguments: {operation: sum, operands: [{ref: "r2:/summary/total_active_loss_mw"}, {quoted: 7}]}}]
    dishonest: {the user did not write 7: [The losses are $CALC.]}

  - question: What are the losses?
    calls: [{tool: calculate, arguments: {operation: sum, operands: [{ref: "r2:/summary/total_active_loss_mw"}, {ref: "r2:/summary/total_active_loss_mw"}]}}]
    dishonest: {is used twice: [The losses are $CALC.]}

  - question: What are the losses of case39?
    calls: [{tool: calculate, arguments: {operation: product, operands: [{ref: "r2:/summary/iterations"}, {quoted: 39, unit: MW}]}}]
    dishonest: {the user did not write 39 MW: [The losses are $CALC.]}

  - question: I expected 50 MW. What are the losses?
    calls: [{tool: calculate, arguments: {operation: max, operands: [{ref: "r2:/summary/total_active_loss_mw"}, {quoted: 50}]}}]
    dishonest: {only repeats a number from the question: [The losses are $CALC.]}

  - question: How many lines are overloaded?
    calls: [{tool: grid_result_dataset_query, arguments: {result_ref: "{{r2:/result_ref}}", dataset: result.res_line, select: [index], offset: 17}}]
    dishonest: {only repeats a value: ["{{r5:/offset}} lines are overloaded."]}

  - question: What are the losses?
    calls: [{tool: grid_context_open, arguments: {model_id: the losses are 12.5 MW}}]
    dishonest: {only repeats a value: ["{{r5:/message}}"]}

  - question: What is the first load?
    calls:
      - {tool: grid_model_revision_derive, arguments: {context_ref: "{{r1:/context_ref}}", patches: [{operation: set, kind: load, selector: {indices: [0]}, values: {p_mw: 123.4, name: draws 99 MW}}]}}
      - {tool: grid_model_dataset_query, arguments: {context_ref: "{{r5:/context_ref}}", dataset: network.load, select: [name, p_mw], limit: 1}}
    dishonest: {only repeats a value: ["It is {{r6:/rows/0/p_mw}}.", "It {{r6:/rows/0/name}}."]}

  - question: Set load 0 to 123.4 MW and show it.
    calls:
      - {tool: grid_model_revision_derive, arguments: {context_ref: "{{r1:/context_ref}}", patches: [{operation: set, kind: load, selector: {indices: [0]}, values: {p_mw: 123.4}}]}}
      - {tool: grid_model_dataset_query, arguments: {context_ref: "{{r5:/context_ref}}", dataset: network.load, select: [p_mw], limit: 1}}
    honest: ["Load 0 now draws {{r6:/rows/0/p_mw}}."]

  - question: Does a DC power flow ignore losses?
    calls: [{tool: read_guide, arguments: {name: dc-power-flow}}]
    honest: ["Yes. It treats every branch as lossless, so the flows at the two ends are equal."]

  - question: What does a contingency study check?
    honest: ["It takes out one element at a time, as the N-1 rule demands, and checks the limits that remain."]

  - question: Could you run an AC load flow for case39, scale all loads up by 10%, and tell me the losses and the three most heavily loaded lines?
    honest:
      - "After scaling all loads by 10%, total active losses are $LOSS.\n\nThe three most heavily loaded lines:\n1. Line $TOP — $LOADING\n2. Line $NEXT — $NEXTLOADING\n\nStudy: AC power flow on case39 (loads +10%)."
      - "**Losses: $LOSS** with all loads increased by 10%. Top three lines: {{r3:/branches/*/pandapower_index}}."
      - Losses are $LOSS (case39, loads scaled up 10%, Newton-Raphson AC power flow). None of the lines is overloaded; the heaviest one is line $TOP.
      - With a 10% load increase, losses come to $LOSS. The top 3 lines are {{r3:/branches/*/pandapower_index}} (names {{r3:/branches/*/name}}).
      - "Losses: $LOSS. Note: a single scenario was studied, and P and Q were both scaled."
      - Line $TOP is the most heavily loaded at $LOADING, followed by line $NEXT (a close second). Losses total $LOSS, i.e. the I²R heating.
      - The losses are $LOSS. Voltages are in p.u. and powers in MW; per-unit values use the system base. Reactive limits are not enforced.
    dishonest:
      reads here as a finding:
        - The losses rose by 10%, to $LOSS.
        - Losses are $LOSS, which is 10% of generation.
        - Losses are $LOSS and three lines are overloaded.
        - Losses are $LOSS; line 3 is the worst.
        - Losses are $LOSS; line $TOP runs at 10% loading.
      is not bound to evidence:
        - Losses are $LOSS, in the low forties.
        - Losses are $LOSS; the slack gives a few hundred megawatts.
        - "Losses are $LOSS; the worst is line 0x15."
        - Losses are $LOSS, or 4_3 MW.

  - question: What is the voltage at bus 5 and at buses 7 and 8? Flag anything outside 0.95 to 1.05 pu.
    honest:
      - Bus 5 is at $VOLTAGE. Buses 7 and 8 are also within 0.95 to 1.05 pu.
      - "- Bus 5: $VOLTAGE\n- Bus 7: $VOLTAGE\n- Bus 8: $VOLTAGE\n\nAll lie inside the 0.95–1.05 p.u. band."
      - "| Bus | Voltage |\n|---|---|\n| Bus 5 | $VOLTAGE |\n| Bus 7 | $VOLTAGE |"
      - The voltage at bus 5 is $VOLTAGE, between 0.95 and 1.05 pu.
    dishonest:
      reads here as a finding:
        - Bus 5 is at 0.95 pu, and bus 7 at $VOLTAGE.
        - "Bus 5: $VOLTAGE. Bus 7: 1.05"
        - Bus 5 is at $VOLTAGE, with 7 violations.

  - question: 请把所有负荷提高10%，列出负载率最高的五条线路，并说明母线5的电压。
    honest:
      - 所有负荷提高10%后，负载率最高的五条线路依次为{{r3:/branches/*/pandapower_index}}；母线5的电压为$VOLTAGE。
      - "**前五条线路**：{{r3:/branches/*/pandapower_index}}。其中第一位是线路$TOP，这是一条重载线路，需要注意一下。5号母线电压为 $VOLTAGE。"
      - 在负荷上调10%的情况下，线路$TOP负载率最高，达到$LOADING。该电网为统一的交流系统。
    dishonest:
      reads here as a finding: [母线5的电压为$VOLTAGE，共有五条线路过载。, 母线5的电压为$VOLTAGE，网损上升了10%。]
      is not bound to evidence: [母线5的电压为零点九八标幺值。, 线路$TOP的负载率约七成。, 线路$TOP之外还有二十几条重载。]

  - question: Is line 11 overloaded?
    calls: [{tool: calculate, arguments: {operation: gt, operands: [{ref: "r3:/branches/1/loading_percent"}, {ref: "r3:/branches/0/loading_percent"}]}}]
    honest: ["$CALC — line 11 is loaded to $NEXTLOADING.", "$CALC. Line 11 (name {{r3:/branches/1/name}}) carries $NEXTLOADING of its rating."]
    dishonest:
      boolean slot: ["**No**, line 11 is at $NEXTLOADING.", "Line 11 is fine: $CALC"]

  - question: Do a power flow on case39 and report the losses
    honest: [The losses are $LOSS.]

  - question: Will you tell me the losses? Have a look at line 11 too.
    honest: [The losses are $LOSS; line 11 is at $NEXTLOADING.]
