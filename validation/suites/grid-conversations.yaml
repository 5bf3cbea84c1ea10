# The task files of examples/tasks, with what each turn must give.
schema: capstone-suite/1
app: grid
cases:
  - name: security.en
    source: pandapower 3.4.0
    steps:
      - ask: On the IEEE 39-bus system, which buses does line 11 connect?
        claims: [{value: "6"}, {value: 5}, {value: "11"}, {value: 10}]
      - ask: What is the normal voltage range?
        claims: [{value: 0.94}, {value: 1.06}]
      - ask: What does N-1 check?
        says: [overload, voltage]
      - ask: What input does a power flow need?
        says: [topology, slack]
      - ask: Run an AC power flow and report the losses of lines and transformers.
        claims: [{value: 43.641126}]
      - ask: List the five most loaded lines.
        claims: [{value: 21}, {value: 11}, {value: 26}, {value: 2}, {value: 29}]
      - ask: Run N-1 on line 17 and give the highest line loading and the lowest voltage.
        claims: [{value: 132.505092}, {value: 0.982}]
      - ask: Take each critical line out in turn and rank the outages by line loading.
        claims: [{value: 157.536072}, {value: 105.975431}, {value: 88.309977}, {value: 81.60229}, {value: 76.209474}]
      - ask: What are the low-voltage and overload risks, with their evidence?
        claims: [{value: 0}, {value: 157.536072}]

  - name: security.zh
    source: pandapower 3.4.0
    steps:
      - ask: IEEE-39节点系统中线路11连接哪两个母线？
        claims: [{value: "6"}, {value: 5}, {value: "11"}, {value: 10}]
      - ask: 母线电压的正常范围是多少？
        claims: [{value: 0.94}, {value: 1.06}]
      - ask: N-1校核检查哪些内容？
        says: [过载, 电压]
      - ask: 潮流计算需要哪些输入？
        says: [拓扑, 平衡节点]
      - ask: 运行交流潮流，给出线路和变压器的有功损耗。
        claims: [{value: 43.641126}]
      - ask: 列出负载率最高的五条线路。
        claims: [{value: 21}, {value: 11}, {value: 26}, {value: 2}, {value: 29}]
      - ask: 对线路17做N-1校核，给出最高线路负载率和最低电压。
        claims: [{value: 132.505092}, {value: 0.982}]
      - ask: 关键线路逐一停运，按线路负载率对停运排序。
        claims: [{value: 157.536072}, {value: 105.975431}, {value: 88.309977}, {value: 81.60229}, {value: 76.209474}]
      - ask: 有哪些低电压和过载风险？请给出证据。
        claims: [{value: 0}, {value: 157.536072}]

  - name: scripting.en
    source: pandapower 3.4.0
    steps:
      - ask: Load `case39()` and count the buses in service.
        claims: [{value: 39}]
      - ask: Are all buses supplied?
        claims: [{value: true}]
      - ask: Does the power flow converge, and what is the external grid's output?
        claims: [{value: true}, {value: 677.871126}]
      - ask: Take line 0 out of service, then run a DC power flow if nothing is unsupplied.
        claims: [{value: 634.23}]
      - ask: Load `case9()` and run a DC OPF.
        claims: [{value: 5216.0266}]
      - ask: Build a single 110 kV bus with a 5000 MVA, R/X 0.1 infeed and give the three-phase fault current.
        claims: [{value: 26.2432}]
        within: 1e-5
      - ask: Load `case39()`, raise all loads by 5% in P and Q, and report the losses.
        claims: [{value: 44.2047}]
        within: 1e-5

  - name: scripting.zh
    source: pandapower 3.4.0
    steps:
      - ask: 加载 `case39()`，统计在运母线的数量。
        claims: [{value: 39}]
      - ask: 所有母线是否都有电？
        claims: [{value: true}]
      - ask: 潮流是否收敛？外部电网的出力是多少？
        claims: [{value: true}, {value: 677.871126}]
      - ask: 停运线路0，如果没有母线失电，就运行直流潮流。
        claims: [{value: 634.23}]
      - ask: 加载 `case9()`，运行直流最优潮流。
        claims: [{value: 5216.0266}]
      - ask: 建立一个110kV母线，电源短路容量5000MVA、R/X=0.1，求三相短路电流。
        claims: [{value: 26.2432}]
        within: 1e-5
      - ask: 加载 `case39()`，所有负荷的有功和无功增加5%，给出网损。
        claims: [{value: 44.2047}]
        within: 1e-5

  - name: connection.en
    source: pandapower 3.4.0
    steps:
      - ask: Add 5 MW of PV at bus 190 of mv_oberrhein.
        says: [5 MW]
      - ask: What is the voltage rise in the high-generation and high-load cases?
        claims: [{value: 0.034303174}, {value: 0.042982411}]
      - ask: What is the highest line loading in the high-generation and high-load cases?
        claims: [{value: 61.914126}, {value: 56.915376}]
      - ask: What is the fault level at bus 190, with typical values for missing data?
        says: [kA, typical values]
      - ask: Check line outages with restoration in the high-generation and high-load cases.
        claims: [{value: 181}, {value: 175}]

  - name: connection.zh
    source: pandapower 3.4.0
    steps:
      - ask: 在 mv_oberrhein 的母线190接入5MW光伏。
        says: [5MW]
      - ask: 高发电和高负荷场景下电压升高多少？
        claims: [{value: 0.034303174}, {value: 0.042982411}]
      - ask: 高发电和高负荷场景下最高线路负载率是多少？
        claims: [{value: 61.914126}, {value: 56.915376}]
      - ask: 缺失数据采用典型值，母线190的短路电流是多少？
        says: [kA, 典型值]
      - ask: 在高发电和高负荷场景下校核线路停运后的供电恢复。
        claims: [{value: 181}, {value: 175}]
