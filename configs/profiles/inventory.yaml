schema: capstone-profile/1
name: inventory
description: A catalog of assets and their stock
bindings:
  - name: inventory
    pack: capstone-pack-inventory
    authority: [inventoryctl, serve]
