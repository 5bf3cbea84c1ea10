schema: capstone-profile/1
name: grid-inventory
description: Power grids and a catalog of assets, in one conversation
bindings:
  - name: grid
    pack: capstone-pack-grid
    authority: [gridctl, serve]
  - name: inventory
    pack: capstone-pack-inventory
    authority: [inventoryctl, serve]
