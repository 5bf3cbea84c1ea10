# The Chinese for ../en/derived.yaml.

ask:
  median: 中位数, 中位值
  spread: 极差, 峰谷差
  share_of_whole: 占比, 占(多少|多大)(的|)(比例|比重|百分比), 占百分之(几|多少), 占(总|全网|全部|系统总)(有功|)(损耗|网损)(的|)(百分比|比例|比重|百分之几|百分之多少), 占(全部|所有|总)(线路|支路|母线|节点)(数|)(的|)(百分比|比例|比重)
  direction: 方向, 从哪(个|)(母线|节点|端|侧|头)流(向|到|往)哪(个|)(母线|节点|端|侧|头), 往哪(个方向|边|儿|里|)流, 是发(出|)还是吸(收|), 是吸(收|)还是发(出|)

relation:
  farthest: 最远(端|)

state:
  dead_end: 叶子, 悬挂, 度(数|)为1, 只有一个(邻居|相邻母线|相邻节点)
  at_limit: (达到|到达|顶到|碰到|触及|到)(了|)(限值|极限|限额)
  at_max: (达到|到达|顶到|碰到|触及)(了|)(出力|)上限
  at_min: (达到|到达|压到|碰到|触及)(了|)(出力|)下限

rewrite:
  highest loading: 更重载
  path: (在|属于|处于)同一(个|)(孤岛|电气岛|连通区域)
  参数: 是(断开|开|分)(的|着|)还是(闭合|合)(的|着|), 是(闭合|合)(的|着|)还是(断开|开|分)(的|着|)
  reactive power at its limit: (达到|到达|顶到|碰到|触及)(了|)无功(限值|极限|限额|上下限)
  reactive power at its upper limit: (达到|到达|顶到|碰到|触及)(了|)无功上限
  reactive power at its lower limit: (达到|到达|压到|碰到|触及)(了|)无功下限
  reactive power violated: 无功(出力|功率|)(超出|超过|越过)(了|)(上下限|限值|范围), (超出|超过)(了|)无功(上下限|限值|范围)
  reactive power above its upper limit: 无功(出力|功率|)(超出|超过|越)(了|)上限, (超出|超过)(了|)无功上限
  reactive power below 0 mvar: 进相(运行|)
  highest voltage deviation: (离|距|偏离)(额定|标称|1.0|1.0 pu|1 pu)(电压|值|)(偏差|)最(远|大|多)
  tap position limits: (分接头|档位|挡位|调压)(调节|)范围, 最高(档|挡)和最低(档|挡)
