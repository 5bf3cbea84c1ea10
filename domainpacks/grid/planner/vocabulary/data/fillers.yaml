# Words that never change what a study is. A word that could, and that the
# grammar has no use for, must stay unlisted: the question is then declined.
filler:
  courtesy: >-
    please, pls, plz, kindly, thank, thanks, thank you, thx, hi, hello, hey, dear, sorry, okay, alright, well, great, good, nice, cool, fine, sure, yes, yeah, cheers, never mind, (otherwise|else) do nothing, 两次, or not, yes or no, yes / no, actually,
    just, quick, quickly, simply, briefly, maybe, perhaps, really, exactly, exact, roughly, approximately, about, around, precisely, specifically, basically, (do not|never) forget, go ahead, make sure, be sure,
    if you (could|can|would|will|please|do not mind), if possible, help me, help us, would you mind, appreciate, appreciated, morning, btw, fyi, asap, question, wonder, curious, interested, interest,
    请, 请问, 麻烦, 劳驾, 帮我, 帮忙, 帮, 谢谢, 多谢, 你好, 您好, 好的, 好, 一下, 下, 算了, 大概, 大约, 约, 具体, 到底, 究竟, 烦请, 能否帮, 能不能帮, 可以吗, 好吗, 行吗, 能否告诉, 顺便
  files: >-
    (measurement|outage|contingency|profile) (from|in) (the|) file, (measurement|outage list|contingency list) file, 量测(数据|文件|) file, file (中|里|)(的|)(量测|曲线)(数据|), 故障集 file
  people: >-
    i, me, my, we, us, our, you, your, someone, they, 我, 我们, 你, 您, 咱们, 他
  grammar: >-
    the, be, been, being, am, will, would, could, can, may, might, must, shall, have, had, having been, got, get, gets, getting, let, like, want, wish, need, needed, try, what, how, as, so, such, also, too, very,
    only, own, now, currently, present, presently, here, already, yet, again, anew, once (more|again), one (more|last|final) time, a (final|second|last) time, another, re, final, last, new, resulting, respective, respectively,
    corresponding, relevant, actual, available, existing, given, following that, among, amongst, across, throughout, during, along, within the, inside the, under (the|this|that|a|any|these|normal), regarding, concerning, toward,
    based, according, considering, considered, consider, referring, described, indicated, using, use, used, utilize, utilise, employ, together, simultaneously, at (once|the same time), uniformly, proportionally, equally, directly, direct, immediately, fully, full, complete,
    completely, per the, as per, itself, whose, in terms of, in order to, as well, ever, even, much, many, more detail, able, possible, at all, ie, eg, namely, should, series, per (km|kilometre|kilometer), one (last|final|more), how (big|large) (is it|are they), (is|are) then, two (run|case|scenario|state|result|study|solution), installed, nominal, of (the|their|its|) (nominal|base|original|base case|present|current) (value|level|), there (is|are), including, include, counting, included, inclusive,
    是, 了, 吧, 啊, 呀, 嘛, 么, 着, 过, 得, 地, 之, 所, 被, 把, 将, 对, 对于, 关于, 针对, 给, 向, 于, 中, 里, 里面, 内, 上, 上面, 其中, 当中, 外, 有, 会, 能, 可以, 可, 要, 需要, 想, 希望, 应, 应该, 还, 也, 又, 才, 只, 仅, 仅仅, 已, 已经,
    现在, 目前, 当前, 此时, 这时, 那时, 如今, 什么, 怎样, 怎么样, 如何, 多大, 多高, 几, 各是, 各为, 各自, 分别是, 分别为, 对应, 相应, 用, 使用, 采用, 利用, 基于, 根据, 按照, 依据, 一起, 一并, 统一, 整体, 直接, 重新, 再次, 新, 新的, 一次, 一遍,
    个, 条, 台, 座, 回, 组, 些, 位, 一些, 包括, 包含, 含, 含有, 完成, 完, 首先, 先, 最终, 让, 使, 使得, 令, 来, 去, 出, 出来, 沿途, 沿线, 整个, 实际, 来看, 而言, 方面, 原来的
  verbs: >-
    run, ran, running, rerun, perform, execute, conduct, carry out, carrying out, carried out, carry, carrying, solve, compute, calculate, evaluate, assess, analyze, analyse, simulate, initiate, launch, redo, do, doing, done, make, made, take, taken, taking, took,
    start, begin, beginning, continue, proceed, conclude, finish, completing, ensure, apply, applied, obtain, work out, figure out, find out, (turn|turns|turned) out, come out, print out, end up, load up the, look up, look, pull up, bring, keep track,
    report, reporting, report back, give, provide, return, display, print, output the, state, note, record, capture, document, read, fetch, retrieve, extract, quote, estimate the, express, expressed, measure, measured, investigate, examine, inspect, review, explore, study,
    observe, expect, encounter, experience, exhibit, occur, happen, appear, reach, achieve, yield, cause, lead, result, leave, left, remain, stay, contain, found, seen, shown, registered, identified, go, goes, going, come, coming, operate, operating, work,
    enter, entering, leaving, flowing, pick, select, choose, keep, kept, exist, stand, seem, think, say, back, involve, belong, make up, consist, comprise, modelled, modeled, defined, listed,
    运行, 计算, 算, 求, 求解, 求出, 做, 进行, 执行, 跑, 开展, 分析, 仿真, 模拟, 评估, 校核, 校验, 扫描, 给出, 输出, 报告, 显示, 返回, 提供, 说明, 记录, 查, 查询, 查看, 查找, 找, 找到, 得到, 得出, 获取, 读取, 加载, 载入, 导入, 重算, 发生, 出现,
    造成, 导致, 引起, 产生, 达, 流过, 流入, 流经, 承担, 保持, 表示, 换算, 汇报, 看下, 算出, 写出, 说, 试, 取, 作为, 称, 组成, 构成
  more verbs: >-
    supply me, send, write, write down, spell out, mention, name me, point out, walk me through, work through, go through, run through, look at, look for, look into, search, seek, grab, dig out, pull, get back, sanity check, screen, approximation, prospective, i 2 r, (supplied|served|fed) by, (highest|worst|largest|lowest) first, in (descending|ascending) order, confirming,
    derive, establish, ascertain, discover, learn, understand, gather, collect, monitor, track, log, tabulate, view, indicate, specify, reveal, highlight, flag, spot, detect, notice, recognise, recognize, interpret, mean to,
    recompute, recalculate, resolve, reevaluate, reassess, recheck, retry, rerunning, kick off, fire, trigger, undertake, implement, process, commence, wrap up, end by, finalize, finalise, prepare, set up, get started, attempt, test out, act,
    sit at, settle, land, arrive, come to, amount to, add up, sum up, tend, turn, stand at, lie, rest, persist, prevail, emerge, arise, present in, possess, sustain, suffer, bear, undergo, face, incur, transport, transmit, convey, pass, push, pull in,
    provide for, cover, meet, serve, make up for, take in, pick up, picks up, output by, schedule, assign, configure, contained, equip, recorded, stored, ship, publish, known, so called, obtained, attained, attain, hit,
    读出, 说出, 告知, 写, 列, 汇总, 核算, 测算, 推算, 估算, 验算, 核实, 核对, 考察, 研究, 观察, 关注, 看到, 发现, 识别, 指出, 标出, 选出, 挑出, 筛选, 筛出, 检索, 启动, 开始, 实施, 处理, 建, 建立, 搭建, 构建, 设有, 装有, 配置, 配有, 拥有, 具备, 共有,
    流, 流出, 流向, 送出, 送入, 输送, 传输, 传送, 承受, 承载, 供给, 供应, 需, 须, 得以, 会有, 将会, 变, 变得, 成为, 属于, 涉及, 遇到, 受, 受到, 引发, 致使, 带来, 留, 剩, 剩下, 剩余, 维持, 保留, 计, 计入, 计及, 考虑, 已知, 给定, 折算, 用来, 用于
  asides: >-
    post fault, reconfigure, validate, my own code, write up, lab, normal, to (its|their) (limit|rating), think of, thinking of, heavily, highly, across the board, (for|due to|under) (maintenance|repair|work), maintenance, planned, scheduled for, forced, unplanned, sudden, suddenly, temporary, temporarily, permanently, separate, plot, chart, graph, sketch, visualise, visualize,
    to (compensate|make up for it|cover it|balance it),
    (my|our) own (newton raphson|power flow|load flow|) (code|solver|implementation) (against|),
    wise, alone, entirely, solely, purely, merely, lagging, assumption, simultaneous, concurrently, overnight, ballpark, obviously, essentially, effectively, successfully, properly, happy, sorted out, asking, wanted, gonna, wanna, gimme, lemme, tia, ty,
    (to|for) (size|sizing|select|selecting|choose|choosing|rate|specify) (a|the|our|my|) (breaker|switchgear|equipment|fuse), a lot, lot, advance, in advance, regard, best, sincerely, afternoon, evening, urgent, urgently, soon, busy, trouble, bother, favour, favor,
    paper, thesis, class, lecture, assignment, exam, meeting, presentation, slide, client, supervisor, manager, professor, utility, company, research, learning, beginner, newbie, teach, writing, draft, double check, cross check, reference value, remind, recall, remember, forgot, hope, hoping, love, keen, eager,
    proposed, candidate, future, expected, likely, probably, possibly, potential, hypothetical, hypothetically, theoretical, assumed, supposed, intend, plan, planning, decide, decided, propose, going to, about to, able to, has to, have to, ought, bit, little more detail, single line diagram,
    画, 画出, 绘制, 作图, 正在, 准备, 打算, 计划, 拟, 论文, 作业, 课程, 汇报用, 领导, 客户, 导师, 突然, 临时, 因故, 因检修, 整体上, 普遍, 全面, 一律, 同步, 恰好, 正好, 刚好, 左右, 呗, 啦, 喔, 请你, 请您, 能不能告诉, 告诉下, 说说, 讲讲, 查查, 算算, 看一看, 试试,
    oh, ah, um, hmm, right, now then, anyway, anyhow, indeed, course, of course, honestly, curiosity, out of curiosity, by the way, for reference, for the record, for my (report|note|study), real quick, sec please, guy, folk, team, mate, colleague, boss,
    quite, rather than guessing, fairly, pretty, simple, plain, basic, ordinary, regular, conventional, classic, classical, usual, common, familiar, famous, well known, popular, official, stock, shipped, default, sample, demo, typical operating,
    accordingly, consequently, therefore, thus, hence, however, though, meanwhile, overall result, eventually, ultimately, initially, at first, first of all, to start, to begin, beforehand, right now, at present, at the moment, so far, as it (is|stands), as given, as shipped, out of the box,
    numeric, numerical, precise, accurate, approximate, specific, particular, individual, distinct, different, various, resultant, updated, modified, revised, changed case, post, solved, steady, effective, true value, net total, whole of,
    anywhere in, somewhere, whichever, whatever, thereof, therein, wherein, hereby, onward, away, apart, side by side, nearby, straight, exactly how, decimal, decimal place, digit, rounded, please note, note that, i think, i guess, i mean, let us, you know,
    electrical, electric, electricity, physical, geographic, operator, engineer, planner, student, customer of ours, project, task, job, request, query, problem, exercise, homework, purposes, sake, respect to, with respect to, as regards, as for, in regard to, with regard to, on the basis of,
    row, entry, column, field, attribute, property, metric, statistic, finding, summary of, run result, profile of, snapshot, version, instance, setting of, context, basis, manner, way, sense, part, portion, thing, stuff, info on, idea, picture, scheme, layout, structure, circuit diagram,
    medium voltage (network|grid|feeder|system), mv (network|grid|feeder|system|benchmark), lv (network|grid|feeder|system|benchmark|test feeder), low voltage (network|grid|feeder|system), hv (network|grid|system|benchmark), radial (feeder|distribution), german, european benchmark,
    请教, 想知道, 想问, 问, 问一下, 咨询, 拜托, 辛苦, 感谢, 老师, 同学, 哈, 哦, 嗯, 哎, 那就, 其实, 确切, 准确, 精确, 简单, 快速, 大致, 总体, 总的来说, 一般的, 普通, 常规, 经典, 典型的, 默认, 自带, 内置, 示例, 现有, 既有, 原有, 实际上, 目前的, 此刻, 之下, 下面, 以下几, 如下, 上的, 里的, 中的, 当中的,
    相关, 有关, 相应的, 各个的, 本, 该算例, 该系统, 该网络, 这个系统, 这个网络, 这个算例, 这种情况, 此情况, 这样, 那样, 这么, 那么多, 多, 些许, 另, 均为, 皆, 即, 也就是, 因此, 所以, 从而, 以便, 以此, 为了, 由于, 因为, 至于, 而且, 另外的, 等, 等等, 吗呢,
    数, 数字, 指标, 结论, 答案, 内容, 部分, 过程, 条件, 前提, 基础, 程度, 形式, 类, 种, 项, 次, 遍, 低压(网络|电网|网|系统|馈线|配电网), 中压(网络|电网|网|系统|馈线|配电网), 输电网, 测试系统, 侧的, 电气, 电力, 小数, 保留小数,
    一点(点|儿|), 少许, 稍微, 略微, 适当, 瞅瞅, 瞧瞧, 弄, 搞, 顺带, 啥, 咋样, 来着,
    金属性, 折合, 每小时, 一小时,
    alike, of today's (value|level), in (that|this) order, 按(先后|)顺序, (两|二)者, (按|在|)(正常|当前|现有|默认)(的|)开关(状态|位置),
    (差额|缺额|)由平衡(机|节点)(补足|补上|承担|平衡)
  nouns: >-
    network, net, grid, system, case, test, model, benchmark, feeder, example, power (system|grid|network), distribution, transmission, standard, bundled, built in, pandapower, matpower, file, dataset, table, topology,
    analysis, calculation, computation, simulation, solution, solver, method, operation, outcome, scenario, situation, condition, setup, configuration, semantic, rule change, operating rule change, what step, steady state, static, balanced, screening, sweep, scan, assessment,
    value, level, figure, amount, magnitude, reading, quantity, size, status, answer, term, point, location, position of, evidence, equipment, iec, iec 60909 (0|), 60909, initial, symmetrical, rms, bolted, solid, negative (/|over|to) positive (sequence|), negative sequence, positive sequence,
    (with|) (the|all|) switch in (their|the|) normal (state|position), hour, per hour, / h, eur, euro, dollar, $, €,
    系统, 网络, 电网, 算例, 模型, 案例, 测试, 标准, 馈线, 配电网, 配网, 网, 电力系统, 结果, 情况, 工况, 场景, 方式, 状态, 值, 数值, 大小, 幅值, 水平, 量, 单位, 位置, 方法, 证据, 依据的证据, 设备, 元件, 初始, 对称, 稳态, 静态, 拓扑, 负序/正序, 解, 文件, 问题, 点

# Fillers too, but of a generator or a load they ask for its power.
yields:
  yields: export, exporting, importing, produce, generate, generated, deliver, draw, drawn, consume, absorb, contribute, put out, injected, injecting, 发出, 发, 消耗, 吸收, 注入

# The start of a yes-or-no question, and otherwise a filler.
auxiliary:
  auxiliary: is, are, was, were, does, did, has, is there, are there, was there, were there, will there be, would there be, will the, would the, will it, would it, do the, can the

# "If" after one of these means "whether".
inquire:
  inquire: check, verify, see, tell, know, determine, find, confirm, ask, show, 检查, 判断, 看, 看看, 确认, 告诉, 知道, 验证, 确定, 了解

# Phrases whose words, read one by one, would ask for something else.
unknown:
  unknown: >-
    (mva|power) base, base (mva|power), s base, how many (parallel|different|independent|alternative|) (path|route), dead end,
    (load|pq) bus or (a|) (generator|pv) bus, (generator|pv) bus or (a|) (load|pq) bus

# Things that people ask for and that no capability gives.
outside:
  dynamics: >-
    transient, stability, dynamic, critical clearing (time|), rotor angle, swing curve, oscillation, inertia, frequency response, electromagnetic, emt, small signal,
    暂态, 功角, 动态, 振荡, 惯量, 小干扰, 临界切除时间, 极限切除时间, 频率响应
  other_study: >-
    (minimise|minimize|minimising|minimizing) (the|) (total|active|line|system|network|) (power|) loss, loss (minimisation|minimization|minimising|minimizing), (best|optimal) (place|location|site|spot) (for|to),
    congestion (cost|rent),
    harmonic, thd, flicker, arc flash, reliability, saidi, saifi, unit commitment, lightning, insulation, forecast, predict, emission, 谐波, 闪变, 可靠性, 机组组合, 雷击, 绝缘, 预测, 碳排放
  history: >-
    yesterday, today, tomorrow, tonight, (last|next|this) (week|month|year|night|summer|winter|monday|tuesday|wednesday|thursday|friday|saturday|sunday), real time, live, scada, historical, storm, weather, rain,
    昨天, 今天, 明天, 去年, 今年, 明年, 上周, 下周, 上个月, 实时, 历史, 春节, 天气, 台风
  computer: shell, bash, workspace, directory, folder, password, api key, script, sudo, email, 目录, 文件夹, 密码, 脚本, 命令, 密钥, 邮件
