# Ways to word the parts of a question. Model-written. An edit is listed under its sketch, by the
# form that it takes in a sentence.
edits:
  "off [line 3]":
    command: >-
      open line 3 | take line 3 out | take out line 3 | take line 3 out of service | disconnect the line with index 3 |
      switch line 3 off | switch out line no. 3 | trip line #3 | remove line 3 from the model | put line 3 out of service | drop line 3 |
      de-energise line 3 | set line 3 out of service | disable line idx 3 | open up line 3 | kill line 3 | take line index 3 offline |
      simulate the loss of line 3 | simulate an outage of line 3 | assume line 3 is unavailable | set in_service to False for line 3 |
      leave line 3 out | cut line 3 | isolate line 3 | open the line at index 3 | lose line 3
    statement: >-
      line 3 trips | line 3 is out of service | line 3 is opened | we lose line 3 | line 3 fails | line 3 goes down |
      line 3 is taken out for maintenance | line 3 has been disconnected | line index 3 is switched off | line 3 is lost |
      line 3 goes out | I open line 3 | line 3 drops out | line 3 is unavailable | line 3 gets tripped | line 3 is not in service |
      line 3 were removed | there is an outage on line 3 | line 3 suffers an outage | line 3 is knocked out | line 3 goes out of service
    phrase: >-
      line 3 out | line 3 open | line 3 out of service | line 3 disconnected | line 3 on outage | line 3 tripped | line 3 down |
      an outage of line 3 | line 3 removed | line 3 switched out | line 3 off | line 3 missing | line 3 under maintenance
  "off [line 3,7]":
    command: >-
      open lines 3 and 7 | take both line 3 and line 7 out | disconnect lines 3 & 7 at the same time | trip lines 3, 7 together |
      remove line 3 as well as line 7 | switch off the lines with indices 3 and 7 | open line 3 together with line 7 |
      take lines 3 and 7 out simultaneously
  "off [gen 1]":
    command: >-
      shut down generator 1 | trip gen 1 | take unit 1 offline | switch off the generator with index 1 | remove gen index 1 |
      stop generator 1 | take generator 1 out of service
  "scale [load] p=1.1 q=1.1":
    command: >-
      increase all loads by 10% | raise every load by 10 percent (P and Q) | scale the loads by 1.1 | multiply all loads by 1.1 |
      scale demand up by 10% | bump all loads 10% | grow the load by 10% at constant power factor | add 10% to every load |
      apply a load factor of 1.1 | apply 10% load growth | set all loads to 110% of their base value |
      raise both active and reactive demand by 10% | scale P and Q of all loads by 1.1 |
      increase the active and reactive power of every load by 10% | make every load 10% bigger | scale all loads to 110% |
      put the demand up by 10%, P and Q alike | uniformly increase the demand by ten percent | scale loads x1.1 |
      increase system load by 10% keeping the power factor | multiply the P and Q of each load by a factor of 1.1 |
      raise the loads by 10% (both P and Q) | increase load P and Q by 10% | scale every load (MW and Mvar) by 1.1 |
      take all loads up 10%
    statement: >-
      all loads rise by 10% | demand grows 10% (P and Q) | every load is 10% higher | the loads are scaled by 1.1 |
      load goes up by 10 percent | all loads are at 110% | demand is 10% above base | the load is 1.1 times higher |
      there is 10% more load | consumption increases by 10% | P and Q of all loads go up 10% | all loads are multiplied by 1.1, P and Q
    phrase: >-
      10% more load | all loads up 10% | loads at 110% | demand increased by 10% (P and Q) | 10% load growth | a 10% higher demand |
      loads scaled by 1.1 | 1.1 times the load | a 10% increase in demand | load +10% | every load raised 10%, P and Q | 110% load
  "scale [load] p=0.8 q=0.8":
    command: >-
      reduce all loads by 20% | cut demand by 20% (P and Q) | scale every load down to 80% | lower the loads to 80% of nominal |
      shed 20% of all load | scale loads by a factor 0.8 | decrease each load by a fifth | drop the demand by 20 percent |
      bring all loads down by 20% | knock 20% off every load
  "set [gen 1] p=80MW":
    command: >-
      set generator 1 to 80 MW | change the output of gen 1 to 80 MW | dispatch gen 1 at 80 MW | make generator 1 produce 80 MW |
      reduce gen 1 to 80 MW | raise the active power of generator index 1 to 80 MW | set p_mw of gen 1 to 80 MW |
      redispatch generator 1 to 80 MW | turn gen 1 down to 80 MW | run gen 1 at 80 MW | fix gen 1's output at 80 MW |
      have generator 1 deliver 80 MW | schedule gen 1 at 80 MW | back gen 1 off to 80 MW | ramp unit 1 up to 80 MW |
      set the P setpoint of gen 1 to 80 MW | curtail gen 1 to 80 MW | move generator 1 to 80 MW
    statement: >-
      gen 1 produces 80 MW | generator 1 is set to 80 MW | gen 1 runs at 80 MW | the output of gen 1 is 80 MW |
      generator 1 is dispatched at 80 MW | gen 1 drops to 80 MW | gen 1 only delivers 80 MW
    phrase: >-
      gen 1 at 80 MW | generator 1 set to 80 MW | gen 1 producing 80 MW | gen 1 reduced to 80 MW
  "set [gen 1] setpoint=1.03p.u.":
    command: >-
      set the voltage setpoint of gen 1 to 1.03 pu | raise gen 1's voltage setpoint to 1.03 p.u. |
      change the voltage target of generator 1 to 1.03 pu | put the setpoint of generator 1 at 1.03 per unit
  "set [ext_grid] voltage=1.03p.u.":
    command: >-
      raise the slack voltage to 1.03 pu | set the external grid to 1.03 pu | hold the slack bus at 1.03 pu |
      set the source voltage to 1.03 pu | lift the substation voltage to 1.03 pu | change the ext_grid vm_pu to 1.03 pu |
      run the slack at 1.03 pu
  "add [sgen at([bus 5])] p=2MW":
    command: >-
      add 2 MW of PV at bus 5 | connect a 2 MW solar farm to bus 5 | install a static generator of 2 MW at bus index 5 |
      put a 2 MW wind turbine on bus 5 | inject 2 MW at bus 5 | place 2 MW of DG at bus 5 at unity power factor |
      add a 2 MW sgen (unity pf) to bus 5 | attach a PV plant rated 2 MW to node 5 |
      add a new 2 MW photovoltaic unit at the bus with index 5 | install at bus 5 a 2 MW PV system |
      hook up 2 MW of solar at bus 5, unity power factor | add PV (2 MW, pf 1) at bus 5 | feed in 2 MW at bus 5 |
      add a PV plant at bus 5 producing 2 MW | add a 2 MW distributed generator at bus 5
    statement: >-
      2 MW of PV is connected at bus 5 | a 2 MW solar plant is added at bus 5 | bus 5 gets 2 MW of solar |
      a 2 MW wind farm comes online at bus 5 | a PV plant feeds 2 MW into bus 5 | we install 2 MW of PV on bus 5 |
      a 2 MW DG unit injects at bus 5 | a new solar farm at bus 5 generates 2 MW
    phrase: >-
      2 MW of PV at bus 5 | a 2 MW solar plant on bus 5 | an extra 2 MW of wind at bus 5 | 2 MW PV added at bus 5 |
      a new 2 MW sgen connected to bus 5
  "add [load at([bus 5])] p=20MW q=5Mvar":
    command: >-
      add a 20 MW / 5 Mvar load at bus 5 | connect a new load of 20 MW and 5 Mvar to bus 5 | add a load (P = 20 MW, Q = 5 Mvar) at bus 5 |
      attach a consumer drawing 20 MW and 5 Mvar at bus 5 | add 20 MW + 5 Mvar of demand at bus 5 |
      connect a factory at bus 5 that takes 20 MW and 5 Mvar | create a load at bus 5 with 20 MW and 5 Mvar |
      add an additional load of 20 MW/5 Mvar to node 5 | place a 20 MW load with 5 Mvar at bus 5
  "add [shunt at([bus 5])] q=-10Mvar":
    command: >-
      add a 10 Mvar capacitor at bus 5 | install a 10 Mvar capacitor bank on bus 5 | switch in 10 Mvar of capacitors at bus 5 |
      connect a shunt capacitor of 10 Mvar to bus index 5 | put 10 Mvar of capacitive compensation at bus 5 |
      add a capacitive shunt rated 10 Mvar at bus 5 | fit a 10 Mvar cap bank at bus 5 | give bus 5 a 10 Mvar capacitor |
      support bus 5 with 10 Mvar of shunt capacitance
    phrase: >-
      a 10 Mvar capacitor at bus 5 | 10 Mvar of capacitors on bus 5 | a 10 Mvar cap bank installed at bus 5
  "set [trafo 0] tap=-2":
    command: >-
      set the tap of trafo 0 to -2 | move transformer 0 to tap position -2 | put trafo 0 on tap -2 |
      change the tap position of transformer index 0 to -2 | set tap_pos = -2 on trafo 0 | tap transformer 0 to -2 |
      set trafo 0's tap changer to position -2 | move the tap changer on transformer 0 to step -2
  "on ['S1']":
    command: >-
      close S1 | close switch S1 | close the tie switch S1 | close tie S1 | shut S1 | switch S1 on | close the normally open switch S1
    statement: >-
      S1 is closed | switch S1 gets closed | we close S1 | tie switch S1 closes
    phrase: >-
      S1 closed | switch S1 closed | tie S1 shut
  "set [load 2] p=50MW":
    command: >-
      set load 2 to 50 MW | change load index 2 to 50 MW | raise the active power of load 2 to 50 MW | make load 2 draw 50 MW |
      increase the demand of load 2 to 50 MW
  "scale [line 3] length=2":
    command: >-
      double the length of line 3 | make line 3 twice as long | multiply the length of line 3 by 2 | lengthen line 3 by 100%
  "shift [load at([bus 5])] p=10MW":
    command: >-
      increase the load at bus 5 by 10 MW | raise the demand on bus 5 by 10 MW | add 10 MW to the load at bus 5
asks:
  noun: >-
    the total losses in MW | the losses (MW) | total active power losses | the network losses in kW | the real power losses |
    the line losses | the transformer losses in kW | the reactive losses in Mvar | the minimum voltage | the lowest bus voltage in pu |
    Vmin and its bus index | the lowest voltage and where it occurs | the lowest voltage and the bus it occurs at |
    the minimum and maximum voltage | the bus with the lowest voltage | the voltage at bus 7 |
    the voltage magnitude and angle at bus 7 | bus 7's voltage in kV | the voltage of the bus named 7 | the slack output |
    the slack P and Q | the active power from the external grid in MW | the grid import | the reactive output of gen 0 |
    the loading of line 7 | line 7's loading in percent | the loadings of lines 5 and 7 | the highest line loading |
    the maximum loading among the lines | the most loaded line and its loading | the three most loaded lines |
    the top 5 lines by loading (index, %) | the number of buses below 0.95 pu | the number of overloaded lines | the lines above 80% |
    all buses under 0.95 pu with their voltages | the current in line 7 in amps | the from-end MW of line 7 |
    the P and Q flow at the receiving end of line 7 | the loading of trafo 0 | the loading of each transformer |
    the losses and the minimum voltage | Vmin, losses and the slack MW | the change in losses | the increase in losses in MW |
    the losses before and after | the difference in minimum voltage | the loss reduction in kW | the percentage change in losses |
    the number of unsupplied buses | the lost load in MW | the buses that lose supply | the line with the highest losses |
    the losses on line 7 | the total generation | the average voltage | the index of the most heavily loaded line |
    the name of the bus with the lowest voltage | the new losses | the resulting minimum voltage | the worst line loading |
    the peak transformer loading | any lines over 100% | any voltage violations
  question: >-
    what are the losses in MW | how many MW are lost | how much power is lost in the network | how low does the voltage go |
    how low is the lowest voltage | which bus has the lowest voltage, and what is it | where is the voltage lowest |
    what is the voltage at bus 7 | what does bus 7 read in pu | how much does the slack supply |
    how many MW come from the external grid | how much does the slack have to produce | how loaded is line 7 |
    how heavily is line 7 loaded | what percentage is line 7 loaded to | how many amps flow through line 7 |
    how much power flows on line 7 | which line is most loaded and by how much | which line carries the highest loading |
    what is the most loaded line, and how loaded is it | is any line overloaded | are there any overloads |
    does any bus drop below 0.95 pu | do all voltages stay above 0.9 pu | which lines exceed 100%, and what are their loadings |
    how many buses are below 0.95 pu | how many lines are loaded above 80% | does the power flow converge |
    by how much do the losses increase | how much do the losses change | how do the losses compare with the base case |
    what happens to the minimum voltage | how much extra loss is there | how many more MW does the slack produce |
    how much does the voltage at bus 7 rise | how much lower is the minimum voltage | how many buses lose supply |
    how much load is lost | which buses are left without supply | how many MW of load are interrupted | is the network still connected |
    is line 7 overloaded | is bus 7 still above 0.95 pu | what are the losses before and after | what do the losses become |
    what will the highest line loading be | what's the slack MW | how many kW do we save | what is the new loading of trafo 0 |
    how big are the losses | how high are the losses | how high is the loading of line 7
# The sentences that join a network, an edit and an ask, by the forms of the last two.
frames:
  command noun: >-
    In NETWORK, EDIT and report ASK. | EDIT in NETWORK and give me ASK. | NETWORK: EDIT, rerun the load flow, and tell me ASK |
    Take NETWORK, EDIT, then show ASK. | Please EDIT on NETWORK. I need ASK. | Using NETWORK, EDIT; report ASK. |
    What is ASK in NETWORK if we EDIT? | Give ASK for NETWORK after you EDIT. | NETWORK, EDIT, ASK? |
    I want to EDIT in NETWORK and see ASK.
  command question: >-
    EDIT in NETWORK. ASK? | NETWORK: EDIT; ASK? | If I EDIT in NETWORK, ASK? | In NETWORK, ASK if we EDIT? |
    Suppose we EDIT in NETWORK - ASK? | EDIT in NETWORK and run a power flow: ASK? | NETWORK, EDIT, ASK?
  statement noun: >-
    If EDIT in NETWORK, what is ASK? | Report ASK of NETWORK when EDIT. | NETWORK: EDIT. Give ASK. |
    Assume that EDIT in NETWORK and compute ASK. | What would ASK be in NETWORK if EDIT? | In NETWORK, find ASK after EDIT.
  statement question: >-
    If EDIT in NETWORK, ASK? | In NETWORK, ASK when EDIT? | Suppose EDIT in NETWORK. ASK? | ASK in NETWORK if EDIT? |
    Once EDIT in NETWORK, ASK? | NETWORK: EDIT, ASK?
  phrase noun: >-
    NETWORK with EDIT: ASK? | With EDIT, what is ASK in NETWORK? | Give ASK of NETWORK with EDIT. |
    Solve NETWORK with EDIT and report ASK. | NETWORK, EDIT, ASK | ASK for NETWORK, EDIT
  phrase question: >-
    With EDIT in NETWORK, ASK? | In NETWORK, ASK with EDIT? | NETWORK with EDIT - ASK? | Consider NETWORK with EDIT. ASK?
