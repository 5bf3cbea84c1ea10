schema: capstone-skill/1
name: fuses
description: How many asset-fuse-10a do we have?
app: inventory
parameters:
  asset_id:
    type: string
    default: asset-fuse-10a
  catalog_id:
    type: string
    default: warehouse-a
steps:
  - call: inventory:catalog.open
    arguments:
      catalog_id: "{catalog_id}"
  - call: inventory:asset.get
    arguments:
      asset_id: "{asset_id}"
      context_ref: "{{r1:/context_ref}}"
show:
  - r2:/asset/quantity_on_hand
  - r2:/asset/reorder_level
  - r2:/asset/name
  - r2:/asset/asset_id
  - r2:/asset/location
