schema: capstone-profile/1
name: grid
description: Static analysis of power grids
bindings:
  - name: grid
    pack: capstone-pack-grid
    authority: [gridctl, serve]
    public: ["*"]
