# The registered networks. A mention such as "the RTE 1888-bus French grid" picks
# the first network that has its size and all its tags. An id is always a name.
tags:
  ieee: ieee
  pegase: pegase
  rte: rte, french, 法国
  cigre: cigre
  kerber: kerber
  gb: gb, great britain, british, 英国
networks:
  - {id: case4gs, buses: 4, names: "case 4, grainger stevenson"}
  - {id: case5, buses: 5, tags: ieee, names: pjm}
  - {id: case6ww, buses: 6, tags: ieee, names: "case 6, ward hale, wood wollenberg, wood and wollenberg"}
  - {id: case9, buses: 9, tags: ieee, names: "wscc, wecc"}
  - {id: case11_iwamoto, buses: 11, names: "case 11, iwamoto"}
  - {id: case14, buses: 14, tags: ieee}
  - {id: case24_ieee_rts, buses: 24, tags: ieee, names: "case 24, rts, reliability test system"}
  - {id: case30, buses: 30}
  - {id: case_ieee30, buses: 30, tags: ieee}
  - {id: case33bw, buses: 33, tags: ieee, names: "case 33, baran wu, baran (and|&|/) wu"}
  - {id: ieee39, buses: 39, tags: ieee, names: "case 39, new england, 新英格兰, 10机39节点"}
  - {id: case57, buses: 57, tags: ieee}
  - {id: case89pegase, buses: 89, tags: pegase, names: case 89}
  - {id: case118, buses: 118, tags: ieee}
  - {id: case145, buses: 145, tags: ieee}
  - {id: case_illinois200, buses: 200, names: "illinois, 伊利诺伊"}
  - {id: case300, buses: 300, tags: ieee}
  - {id: case1354pegase, buses: 1354, tags: pegase, names: case 1354}
  - {id: case1888rte, buses: 1888, tags: rte, names: case 1888}
  - {id: case2848rte, buses: 2848, tags: rte, names: case 2848}
  - {id: case2869pegase, buses: 2869, tags: pegase, names: case 2869}
  - {id: case3120sp, buses: 3120, names: "case 3120, polish, 波兰"}
  - {id: case6470rte, buses: 6470, tags: rte, names: case 6470}
  - {id: case6495rte, buses: 6495, tags: rte, names: case 6495}
  - {id: case6515rte, buses: 6515, tags: rte, names: case 6515}
  - {id: case9241pegase, buses: 9241, tags: pegase, names: case 9241}
  - {id: GBnetwork, buses: 2224, tags: gb, names: gb network}
  - {id: GBreducednetwork, buses: 29, tags: gb, names: "gb reduced, reduced gb"}
  - {id: iceland, buses: 189, names: "icelandic, 冰岛"}
  - {id: create_cigre_network_hv, tags: cigre, names: "cigre (network|benchmark|) (hv|high voltage|高压)"}
  - {id: create_cigre_network_mv, tags: cigre, names: "cigre (network|benchmark|) (mv|medium voltage|中压), (mv|medium voltage) cigre"}
  - {id: create_cigre_network_lv, tags: cigre, names: "cigre (network|benchmark|) (lv|low voltage|低压)"}
  - {id: create_kerber_dorfnetz, tags: kerber, names: "kerber (dorfnetz|village|dorf) (lv|), dorfnetz, dorf"}
  - {id: create_kerber_landnetz_freileitung_1, tags: kerber, names: "kerber (rural overhead|landnetz freileitung) (1|) (lv|)"}
  - {id: create_kerber_landnetz_freileitung_2, tags: kerber, names: "kerber (rural overhead|landnetz freileitung) 2 (lv|)"}
  - {id: create_kerber_landnetz_kabel_1, tags: kerber, names: "kerber (rural cable|landnetz kabel) (1|) (lv|)"}
  - {id: create_kerber_landnetz_kabel_2, tags: kerber, names: "kerber (rural cable|landnetz kabel) 2 (lv|)"}
  - {id: create_kerber_vorstadtnetz_kabel_1, tags: kerber, names: "kerber (suburban|suburban cable|vorstadtnetz kabel) (1|) (lv|)"}
  - {id: create_kerber_vorstadtnetz_kabel_2, tags: kerber, names: "kerber (suburban cable|vorstadtnetz kabel) 2 (lv|)"}
  - {id: kb_extrem_dorfnetz}
  - {id: kb_extrem_dorfnetz_trafo}
  - {id: kb_extrem_landnetz_freileitung}
  - {id: kb_extrem_landnetz_freileitung_trafo}
  - {id: kb_extrem_landnetz_kabel}
  - {id: kb_extrem_landnetz_kabel_trafo}
  - {id: kb_extrem_vorstadtnetz_1}
  - {id: kb_extrem_vorstadtnetz_2}
  - {id: kb_extrem_vorstadtnetz_trafo_1}
  - {id: kb_extrem_vorstadtnetz_trafo_2}
  - {id: create_dickert_lv_network, names: "dickert (lv|)"}
  - {id: create_synthetic_voltage_control_lv_network, names: "synthetic voltage control (lv|)"}
  - {id: example_simple, names: "pandapower example, simple example"}
  - {id: example_multivoltage, names: "multivoltage, multi voltage"}
  - {id: four_loads_with_branches_out, names: "(4|four) load with branch"}
  - {id: panda_four_load_branch, names: "(4|four) load branch"}
  - {id: simple_four_bus_system, names: "simple (4|four) bus"}
  - {id: simple_mv_open_ring_net, names: "(simple|) (mv|) open ring"}
  - {id: ieee_european_lv_asymmetric, tags: ieee, names: "(european|eu) (lv|low voltage), 欧洲低压"}
  - {id: lv_schutterwald, names: schutterwald}
  - {id: mv_oberrhein, names: "oberrhein (mv|中压|)"}
