schema: capstone-profile/1
name: weather
description: Made-up weather readings, served by an authority in Python
bindings:
  - name: weather
    pack: bin/capstone-pack-weather
    authority: [python3, authority.py, readings.csv]
