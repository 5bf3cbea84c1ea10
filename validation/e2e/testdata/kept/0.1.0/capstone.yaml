schema: capstone-profile/1
name: "rates"
description: Questions about rates
bindings:
  - name: "rates"
    pack: capstone-pack-remote
    authority: [remotectl, serve, rates.source.yaml]
