schema: capstone-suite/1
app: profile.yaml
cases:
  - name: the stations
    ask: Which stations are there?
    claims: [{value: harbour}, {value: summit}]
  - name: one station
    source: (14.5 + 16 + 19) / 3, from readings.csv
    replay: true
    ask: How warm was it at harbour?
    claims: [{value: 16.5, unit: °C, label: harbour}, {value: 19}]
  - name: an unknown station
    ask: How warm was it at the pole?
    status: declined
    says: [there is no station]
