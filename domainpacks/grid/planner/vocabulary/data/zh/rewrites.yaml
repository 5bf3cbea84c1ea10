# Phrases that stand for other phrases: what they mean -> how they are said.

rewrite:
  how many islands: >-
    (分|分裂|解列)(成|为)(了|)(几|多少)(个|)(部分|块|片), (分|分裂|解列|裂|拆)(成|为)(了|)(几|多少)(个|)(岛|孤岛|电气岛|区域|子网|子系统)
  lowest and highest voltage: >-
    电压(的|)(范围|区间)(是|)(多少|多大|如何|怎样), (全网|实际)电压(范围|区间), 电压(分布|波动)(范围|区间), 电压在什么(范围|区间),
    全网电压(的|)(范围|区间)(是|)(多少|多大|如何|怎样)
  关键: (这些|那些|上述|这几条)关键
  lowest voltage bus: 最薄弱(的|)(母线|节点)
  highest limit: 上限
  lowest limit: 下限
  highest voltage limit: 电压上限
  lowest voltage limit: 电压下限
  voltage limit: (正常|允许|规定|合格)(的|运行的|)(运行|母线|节点|)电压范围, 电压(的|)(正常|允许)(运行|)范围
  highest length: 最长
  lowest length: 最短
  unbalanced powerflow: 不平衡潮流(计算|)
  total losses: 网损, 有功网损, 网络损耗, 系统损耗
  line losses: 线损
  total reactive losses: 无功网损
  generator bus: pv (节点|母线)
  load unsupplied: 损失(的|)负荷, 失负荷(量|), 负荷损失, 甩负荷, 切负荷, 负荷(丢|丢失|丢掉), (丢失|丢掉|失去|切除|甩掉|停掉)的负荷, 缺供负荷
  how much load unsupplied: 损失多少负荷, (丢|丢失|甩|失去)(掉|了|)多少负荷, (少供|停|停掉|损失掉|损失了|影响)多少负荷, 失多少负荷
  active power and reactive power: 有功无功, 有无功
  add parallel: (增加|新增|加)一(回|条)并联(线路|回路|)
  q limits enforced and no q limits: (考虑|计及)(和|与)不(考虑|计及|计)(发电机|)无功(限值|限制|约束)
  how much lower: (低|少|小)(了|)多少, (掉|跌)(了|)多少, (少|低)(了|)几(个|)
  how much higher: (高|多|大)(出|了|)多少, (多|高)(出|了|)几(个|)
  1 step: 一(档|挡)
  total losses as a share of generation: 网损率, 线损率
  2nd highest: 次(高|大)
  2nd lowest: 次(低|小)
  50 %: 一半
  bus load highest: (节点|母线)(的|)负荷最重, 负荷最重的(节点|母线)
  bus load lowest: (节点|母线)(的|)负荷最轻, 负荷最轻的(节点|母线)
  无功最小: 进相最(深|多|严重)
  发电机无功最小: (发电机|机组|机)吸收(的|)无功(功率|)最(多|大), 吸收(的|)无功(功率|)最(多|大)的(发电机|机组)
  how much percent: 百分之(几|多少), (几|多少)个百分点
  voltage outside ±: >-
    电压(偏差|偏移)(超过|大于|超出)(±|正负|), 电压(偏离|偏移|偏差)(额定值|额定电压|标称值|1pu|1.0pu)(超过|大于|超出)(±|正负|)
  哪条线路停运: (断|断开|开断|停|停运|切除|退出|跳)哪(一|)条(线|线路)
  where it was added 该母线: 并网点, 接入点, 安装点, 公共连接点
  该母线: (该|这个|那个|这|那|此)点, (该|这个|那个)位置
  down to: (压|砍)(到|至)
  worst loading: 对负载率(的|)影响最严重, 最容易过载
  1 号: 一号
  三相短路: 三短
  单相短路电流: 单相接地电流
  电阻和电抗: 阻抗
  是否电压越限: 电压有问题吗, 电压有没有问题
  重置 断开: 只(断|断开|停|停运|退出|切除)
  lowest loading: 最轻载
  up to: 提到
  有功设为 0 mw: (出力|有功)(清零|归零|降到零|压到零)
  parallel set to 2: (改成|改为|扩建为|变成)双回(线|)
  how much cost: 花多少钱, 要多少钱
  电压最低的母线: 电压最低(点|处), 电压(的|)(最低点|低谷点|谷点), 最低电压(点|处)
  任一线路跳闸: (断开|停运|退出|切除)(任意|任何|任)一(条|)(线|线路), (任意|随便)(断|断开|停|停运)一条(线|线路)
  cost how much higher: 贵(出|了|)多少
  cost how much lower: 便宜(了|)多少, (省|节省|节约)(了|)多少钱
  add compare: (接入|加装|安装|并网|新增)前后
  close compare: (投入|投运|合上|闭合|合闸)前后
  up compare: (增加|增长|提高)前后
  down compare: (减少|降低)前后
  how much load unsupplied mw: (损失|丢|丢失|甩|失去)(掉|了|)多少(mw|兆瓦)(的|)负荷
  how much load unsupplied kw: (损失|丢|丢失|甩|失去)(掉|了|)多少(kw|千瓦)(的|)负荷
  迭代次数: 迭代(了|)(几|多少)次(才|就|后|能|)收敛, (几|多少)次迭代(后|才|就|能|)收敛
  线路有功最大: 线路(的|上的|上|)潮流最大
  有功最大的: 潮流最大的
  lowest angle: 相角最滞后
  highest angle: 相角最超前
  高压侧和低压侧: 高低压(两|)侧, 高、低压侧
  rk and xk: 短路阻抗
  loading highest: >-
    负载最(重|高), 负荷最重, 潮流最重, 最重载, 最(吃紧|忙|繁忙|紧张|满|拥挤|拥堵|堵|吃力|累), 最(接近|靠近|逼近)(满载|过载|热极限|热稳极限),
    (负载|负荷)(程度|水平)最(高|重), 载荷最(重|高), 带得最(重|满), (压力|负担)最(大|重)
  loading lowest: 负载最轻, 负荷最轻, 最(空闲|闲|空|轻松)
  out compare: (断开|停运|退出|跳闸|切除)前后, (故障|检修|开断)前后
  hosting capacity load: (最多|还)(能|可以)(接|接入|带)多少负荷
  hosting capacity: (最多|)(能|可以|还能)(接|接入|装|并网)多少(光伏|风电|分布式电源)
  index generator: 号机
  add a: 并一(台|个|座)
  worst voltage: 对电压(的|)影响最严重
  length: 多长
  restoration with no tie: (无法|不能)(恢复|转供)(供电|)
  change losses: 降损
  scale 0.5 times: (打|)对折
  ac and dc: 交(、|和|与|/|)直流
  电压最高的母线: 电压(的|)最高(点|处), 最高电压(点|处)
  length above: 长于, 长过
  length below: 短于, 短过
  逐条 停运: 轮停, 轮断, (一|每)次(只|)(停|断|断开|停运|退出|开断|切除)一(条|个|台|回)
  单独 跳闸: 单跳
  total length: 总长, 总长度
  pmax and pmin: (有功|出力|有功出力|有功功率)(的|)上(、|和|/)下限
  a相、b相、c相: abc(三|各|)相
  reactive power below 0 mvar: 进相(运行|)
  above 50 %: 过半
  total reactive power of generators: 总发电无功, 总无功发电
  line receiving end: 线末
  trafo losses: 变损
  最坏: 最(坏|差|严重|不利)(的|)(情况|工况|情形)下
  相连 的 线路: 进出线
  pmax how much: 最(多|大)(能|可|可以)发(出|)多少(有功|出力|功率|电|)
  线路 n 1: 单(条|一|回|)(线|线路)故障
  是否 合格: 是否正常, 正不正常, 正常吗
  设为 0: 清零, 归零, 置零
  change percent: 变化率, 相对变化(量|), (增长|增加|下降|降低)率
  降损 百分比: 降损率
  发电 多少: 发(了|)多少电
  有功 多少: 出多少力
  发电机 含平衡机: (所有|全部|各|各个)电源
  是否 越限: 有没有问题, 有问题(吗|没)
