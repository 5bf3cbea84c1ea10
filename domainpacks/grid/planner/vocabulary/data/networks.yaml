# The registered networks. A mention such as "the RTE 1888-bus French grid" picks
# the first network that has its size and all its tags. An id is always a name.
tags:
  ieee: ieee
  pegase: (european|) pegase
  rte: rte, french, 法国
  cigre: cigre, cigré
  kerber: kerber
  gb: gb, great britain, british, uk (grid|network|system), 英国
  pjm: pjm
  wecc: wecc
  # Grids and benchmarks that people name and that are not registered. No network has this tag.
  unregistered: >-
    ercot, caiso, miso, nyiso, spp, iso ne, iso new england, entso e, entsoe, ucte, aemo, tennet, amprion, national grid, state grid,
    (eastern|western) interconnection, texas, texan, california, californian, new york, ontario, quebec, nordic (32|44|), kundur, simbench,
    activsg (500|2000|10 k|25 k|70 k), gmlc, rts 96, roy billinton, rbts, ukgds, epri, pglib, garver, european (transmission|power) (grid|network|system),
    (german|spanish|italian|indian|chinese|japanese|brazilian|australian|swedish|danish|dutch|irish|swiss|norwegian|finnish|american|us) (national|transmission|power|) grid,
    (华东|华北|华中|华南|东北|西北|西南|南方|国家|蒙西|京津唐|欧洲大陆|北美|美国|德州|加州|德国|日本|印度|巴西|北欧)(电网|电力系统|主网), 国网, 南网,
    (北京|上海|天津|重庆|广东|广西|江苏|浙江|山东|山西|河南|河北|湖南|湖北|四川|云南|贵州|福建|安徽|江西|陕西|甘肃|青海|宁夏|新疆|西藏|海南|辽宁|吉林|黑龙江|内蒙古|深圳|广州|杭州|南京|苏州|成都|武汉|西安|香港|台湾)(省|市|地区|)(的|)(电网|配电网|配网|电力系统),
    (某|本|我)(省|市|县|地区)(的|)(电网|配电网|配网), (modified|extended) ieee, (改进|修改|改造)(的|后的|)ieee, off peak (1|1440),
    cigre (network|) (mv|medium voltage) (network|grid|benchmark|system|) with (all|its|) (der|pv and wind), with der =, (含|带)(分布式电源|der)的 cigre
networks:
  - {id: case4gs, buses: 4, names: "case 4, 4 gs, grainger (and|&|/|) stevenson"}
  - {id: case5, buses: 5, tags: ieee pjm, names: "pjm (test|example|case|benchmark|算例)"}
  - {id: case6ww, buses: 6, tags: ieee, names: "case 6, 6 ww, ward hale, wood (and|&|/|) wollenberg"}
  - {id: case9, buses: 9, tags: ieee wecc, names: "wscc, anderson (and|&|) fouad, (3|三)机(9|九)节点, (3|three) machine (9|nine) bus"}
  - {id: case11_iwamoto, buses: 11, names: "case 11, iwamoto"}
  - {id: case14, buses: 14, tags: ieee}
  - {id: case24_ieee_rts, buses: 24, tags: ieee, names: "case 24, rts, rts 79, case 24 (ieee|) rts, reliability test (system|case|network), 可靠性测试(系统|算例|网络), 可靠性(系统|算例)"}
  - {id: case30, buses: 30}
  - {id: case_ieee30, buses: 30, tags: ieee, names: case 30 ieee}
  - {id: case33bw, buses: 33, tags: ieee, names: "case 33, 33 bw, bw 33, 33 (bus|node) 12.66 kv, baran (and|&|/|) wu"}
  - {id: ieee39, buses: 39, tags: ieee, names: "case 39, ne 39, new england (10 machine|ten machine|10 generator|10 unit|), 新英格兰, (10|十)机(39|三十九)节点, (10|ten) (machine|generator) (39 bus|new england)"}
  - {id: case57, buses: 57, tags: ieee}
  - {id: case89pegase, buses: 89, tags: pegase, names: case 89}
  - {id: case118, buses: 118, tags: ieee}
  - {id: case145, buses: 145, tags: ieee}
  - {id: case_illinois200, buses: 200, names: "illinois, case 200, activsg 200, 伊利诺(伊|斯)(州|)"}
  - {id: case300, buses: 300, tags: ieee}
  - {id: case1354pegase, buses: 1354, tags: pegase, names: case 1354}
  - {id: case1888rte, buses: 1888, tags: rte, names: case 1888}
  - {id: case2848rte, buses: 2848, tags: rte, names: case 2848}
  - {id: case2869pegase, buses: 2869, tags: pegase, names: case 2869}
  - {id: case3120sp, buses: 3120, names: "case 3120, 3120 sp, polish, poland, 波兰"}
  - {id: case6470rte, buses: 6470, tags: rte, names: case 6470}
  - {id: case6495rte, buses: 6495, tags: rte, names: case 6495}
  - {id: case6515rte, buses: 6515, tags: rte, names: case 6515}
  - {id: case9241pegase, buses: 9241, tags: pegase, names: case 9241}
  - {id: GBnetwork, buses: 2224, tags: gb, names: "gb network, full gb, gb full"}
  - {id: GBreducednetwork, buses: 29, tags: gb, names: "gb reduced (network|), gbreduced, reduced (gb|great britain|british), (great britain|british) reduced, 英国简化, 简化(的|)英国"}
  - {id: iceland, buses: 189, names: "icelandic, 冰岛"}
  - {id: create_cigre_network_hv, tags: cigre, names: "cigre (network|benchmark|european|的|) (hv|high voltage|高压)(基准|), (hv|high voltage|高压) cigre, cigre transmission"}
  - {id: create_cigre_network_mv, tags: cigre, names: "cigre (network|benchmark|european|的|) (mv|medium voltage|中压)(基准|), (mv|medium voltage|中压) cigre, cigremv, cigré (mv|medium voltage), cigre 20 kv (中压|mv|), 20 kv cigre (mv|), cigre 中压(配电网|网络|电网)基准"}
  - {id: create_cigre_network_lv, tags: cigre, names: "cigre (network|benchmark|european|的|) (lv|low voltage|低压)(基准|), (lv|low voltage|低压) cigre, cigrelv, cigré (lv|low voltage), cigre 0.4 kv (低压|lv|), cigre 低压(配电网|网络|电网)基准"}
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
  - {id: example_simple, names: "pandapower example, simple example, simple pandapower example, pandapower 简单(示例|算例)"}
  - {id: example_multivoltage, names: "multivoltage, multi voltage (level|), 多电压等级(示例|算例)"}
  - {id: four_loads_with_branches_out, names: "(4|four) load with branch"}
  - {id: panda_four_load_branch, names: "(4|four) load branch"}
  - {id: simple_four_bus_system, names: "simple (4|four) bus"}
  - {id: simple_mv_open_ring_net, names: "(simple|) (mv|) open ring"}
  - {id: ieee_european_lv_asymmetric, buses: 906, tags: ieee, names: "(european|europe|euro|eu) (lv|low voltage) (asymmetric|), (lv|low voltage) european, european (test|) feeder, elv feeder, eulv, on peak 566, (欧洲|欧式|欧标)(的|)(低压|lv)"}
  - {id: lv_schutterwald, names: "schutterwald (lv|低压|)"}
  - {id: mv_oberrhein, names: "(20 kv|德国|) oberrhein (mv|中压|20 kv|), 奥伯莱茵, 奥伯莱因, upper rhine, 上莱茵"}
