package grid

import "capstone/kernel/capability"

// states are the findings about a grid that a model could report without a number.
func states() []capability.State {
	const (
		limits = `(?: [a-z'-]+){0,3} (?:limits?|ratings?|bounds|range|band|capacity)\b`
		rating = ` (?:(?:its|their|the|any)(?: [a-z]+)? (?:ratings?|capacity)|its limits?|(?:[a-z]+ )?(?:thermal|loading) limits?)\b`
		bounds = `(?: (?:the|their|a|any|all|normal|allowed|acceptable|permitted|operating|(?:its )?(?:(?:upper|lower) )?(?:voltage|reactive(?: power)?)))*` +
			` (?:limits?|bounds?|range|band)\b`
	)
	sound := []string{"within_limits = true", "secure = true", "violation_count = 0"}
	return []capability.State{{
		Says:       `\boverload|\bcongest|\b(?:exceed[a-z]*|over|above|beyond|past)` + rating + `|过载|超载|过负荷|阻塞`,
		Denies:     `\b(?:within|below|under)` + rating,
		ShownBy:    []string{"loading_percent > 100", "overload_count > 0", "kind = overload"},
		RuledOutBy: append([]string{"loading_percent <= 100", "overload_count = 0"}, sound...),
	}, {
		Says:       `\bunder-?voltage|欠压|低电压问题|电压(?:过低|越下限)`,
		ShownBy:    []string{"undervoltage_count > 0", "kind = undervoltage", "kind = voltage_low"},
		RuledOutBy: append([]string{"undervoltage_count = 0"}, sound...),
	}, {
		Says:       `\bover-?voltage|过电?压|电压(?:过高|越上限)`,
		ShownBy:    []string{"overvoltage_count > 0", "kind = overvoltage", "kind = voltage_high"},
		RuledOutBy: append([]string{"overvoltage_count = 0"}, sound...),
	}, {
		Says: `\bviolat|\btoo (?:low|high)\b|\b(?:is|are) wrong with|\bbreach|\bnon-?compliant|\b(?:exceed[a-z]*|outside|out of|beyond|over|above|past)` + bounds + `|越限|超限|超标|不合格`,
		Denies: `\b(?:within|inside)(?:` + bounds + `| its (?:band|range))|\b(?:respects?|meets?|satisf(?:y|ies))` + limits + `|\blimits? (?:is|are) (?:all )?(?:respected|met|satisfied)|` +
			`\bin (?:the|an?) (?:acceptable|normal|allowed|permitted) (?:range|band)|\bcompl(?:iant|y|ies)\b|\bhealthy|\boperat[a-z]+ normally|(?:正常|允许|限值)范围[之以]?内|运行正常|达标|(?:满足|符合)要求|合格`,
		ShownBy: []string{"within_limits = false", "violation_count > 0", "violating_count > 0", "overload_count > 0", "voltage_count > 0",
			"loading_percent > 100", "kind = overload", "kind = voltage"},
		RuledOutBy: append([]string{"violating_count = 0", "voltage_count = 0", "overload_count = 0"}, sound...),
	}, {
		Says:       `\binsecure|\bunsafe|不安全`,
		Denies:     `\bsecure\b|\bsafe\b|\b(?:survive|withstand)s? (?:all|any|every|each)\b|\b(?:meets?|satisf[a-z]+|pass[a-z]*) (?:the )?n-\d|(?:系统|电网|运行|是)安全|(?:满足|通过) ?n-\d`,
		ShownBy:    []string{"secure = false", "within_limits = false", "violation_count > 0", "violating_count > 0"},
		RuledOutBy: []string{"secure = true"},
	}, {
		Says:       `\bdiverge[ds]?\b|\bnon-?converge|\b(?:did not|didn't|failed to) solve\b|发散`,
		Denies:     `\bconverge[ds]?\b|收敛`,
		ShownBy:    []string{"converged = false", "non_converged_count > 0", "status = non_converged", "code = converge"},
		RuledOutBy: []string{"converged = true", "non_converged_count = 0", "status = succeeded"},
	}, {
		Says:       `\bislanded|\blos(?:es?|t) (?:its |their )?supply|\bunsupplied|\bblack(?:ed )?out|解列|失电`,
		ShownBy:    []string{"unsupplied_bus_count > 0", "islanded_count > 0", "lost_load_mw > 0", "status = islanded", "connected = false", "supplied = false"},
		RuledOutBy: []string{"unsupplied_bus_count = 0", "islanded_count = 0", "connected = true"},
	}, {
		// No static study decides this.
		Says:   `\bunstable|\b(?:close to|near|approach[a-z]*|verge of)(?: voltage)? collapse|失稳|不稳定`,
		Denies: `\b(?:is|are|remains?|stays?) stable\b|(?:系统|电网|运行)稳定`,
	}}
}
