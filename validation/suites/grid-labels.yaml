schema: capstone-suite/1
app: grid
cases:
  - name: a value after an outage is labelled with what is out
    source: pandapower 3.4.0
    ask: Run N-1 on case39 and rank the worst outages.
    claims: [{value: 157.536, label: line 26 out}]
    within: 1e-5
