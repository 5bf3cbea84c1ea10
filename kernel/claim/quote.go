package claim

import (
	"fmt"
	"slices"
	"strings"
)

const limitNouns = `limit|threshold|target|floor|ceiling|cap|cut-?off|bound|criterion|require(?:d|ment)`

// The wording that shows what part a number plays in its clause.
var (
	// asserts ends the words that present what follows as a finding.
	asserts = lazy(`(?:\b(?:is|are|was|were|be|been|equals?|equal to|total(?:s|l?ed|l?ing)?|total of|reach(?:es|ed)?|hits?|has|have|had|there|` +
		`amounts? to|comes? to|came to|stands? at|gives?|shows?|found|finds?|remains?|contains?)|[:=≈|→]|[为是有达共计]|达到|等于)` +
		`(?:\s*(?:\b(?:about|approximately|exactly|precisely|around|roughly|nearly|only|just|indeed|still|now|also|at|your)|约|大约|正好|了|~))*$`)
	// namesFinding ends the words that present an identifier as a finding.
	namesFinding   = lazy(`(?:\b(?:is|was|are|were)(?: at| on| the)? [a-z]+|[为是]\p{Han}{2,3}|\b(?:most|worst|[a-z]{3,}est)\b[a-z ]*: [a-z]+)$`)
	ranksSomething = lazy(`\b(?:most|worst|[a-z]{3,}est)\b|最`)
	superlative    = lazy(`^ (?:is|was|has) the (?:most|least|worst|best|[a-z]{3,}est)\b`)
	// setAgainst ends the words that measure something against what follows.
	setAgainst = lazy(`\b(?:compar|margin|distance|headroom|room|gap|differ|clos[e]|near|relative|away|far|left|spare|short|check)[a-z]*\b.*\b(?:to|from|with|of)(?: the| your)?$|` +
		`\b(?:before|until)(?: [a-z]+){0,3} (?:reach|hit)[a-z]*$|(?:距离?|相[比对]于?|[与按以])$`)
	// namesLimit makes a limit, or the user, the subject of what follows.
	namesLimit  = lazy(`(?:\b(?:` + limitNouns + `)(?: (?:that )?you(?: [a-z]+){1,2}| used| applied)?(?: of| is| was|:| ?=)|\byou (?:asked (?:about|for)|gave|set|specified|mentioned|expected))$`)
	limitBefore = lazy(`(?:\b(?:above|below|over|under|than|exceed[a-z]*|beyond|within|inside|outside|between|least|most|not|not equal(?: to)?|versus|vs|against|short of|differs? from|` +
		`compared (?:to|with)|(?:limit|threshold)(?: of| is|:| ?=)?|(?:no|none|nothing|not|never)\b[a-z ]*\b(?:reach(?:es|ed)?|hits?|(?:gets?|got|comes?) to))|(?:未|没有)达到|(?:限值|阈值|[上下]限)[为是:]?|[<>≤≥]=?|超过|超出|[高低大小少多]于|不是|并非|而非|不到|不足|不等于|至[少多])(?: (?:the|a|your|its|their))?$`)
	limitAfter = lazy(`^\s*(?:(?:as (?:the|an?|your) )?(?:[a-z]+ )?(?:` + limitNouns + `|mark|band|range)\b|(?:that )?you\b|or (?:more|less|above|below)\b|以[上下内]|(?:的|作?为)?(?:限|阈|上限|下限|门槛))`)
	condition  = lazy(`\b(?:if|when|with|after|suppose|assuming|given|once)\b|如果|假[设如]|[当若将把]`)
	// changeBefore and changeAfter surround the size of a change or a setting.
	changeBefore = lazy(`(?:\b(?:by|of|to|at|an?|and|the|with|for|from|up|down|plus|extra|additional|another|new|add[a-z]*|connect[a-z]*|inject[a-z]*|remov[a-z]*|` +
		`rais[a-z]*|increas[a-z]*|reduc[a-z]*|cut[a-z]*|lower[a-z]*|gr[eo]w[a-z]*|ris[a-z]*|rose|drop[a-z]*|f[ae]ll[a-z]*|decreas[a-z]*|scal[a-z]*)|[+(]|[增加减少高低升降长涨跌入调到至在的]了?|[设置整改]为|(?:新增|接入)\p{Han}{1,4})$`)
	reduces     = lazy(`\b(?:lower|reduc|cut|decreas|drop|shed|down)[a-z]*\b.*\bby$|(?:减少|降低|下[降调])了?$`)
	changeAfter = lazy(`^\s*(?:more|less|higher|lower|extra|increase|growth|drop|rise|reduction|cut|added)\b`)
	partBreak   = lazy(`\b(?:if|when|after|and|then|so|but|while)\b|如果|假[设如]|然后|[(并若时后]`)
	aside       = lazy(` ?\([^()]*\)`)
	sizeOf      = lazy(`^ of(?: [a-z]+){1,2}`)
	// changeAsked puts a change up to be confirmed, as in "did it grow by".
	changeAsked   = lazy(`^(?:did|does|will|would|has|have) .*\b(?:grown?|risen?|drop(?:ped)?|fall(?:en)?|(?:in|de)creased?|go (?:up|down))(?: by| to)?$|是否.*[长加升降少高低]了?$`)
	setTo         = lazy(`(?:\bto|[到至为])$`)
	circumstance  = lazy(`\b(?:with|for|under|given|following|due|because|once|at|in)\b|在|由于`)
	slotIsSubject = lazy(`^\p{Co} (?:is|are|was|were|[a-z]+s) (?:[a-z]+ )?(?:at|in|with)$`)
	// scene opens a sentence by saying what was studied, before any finding.
	scene       = lazy(`^[\s>#-]*(?:with|under|after|once|given|assuming|for|when|if|following|in (?:this|that|the) (?:case|scenario)|(?:[a-z-]+ )?(?:scenario|assumptions?|changes?|edits?|setup)(?: [a-z]+)?:|[在当将把])[^\p{Co}]*$`)
	requested   = lazy(`(?:\b(?:which|what|list|show|give|name|me)|哪|[列给找]出)$`)
	ranksBefore = lazy(`(?:\b(?:top|first|last|worst|best)|前|最\p{Han}的)$`)
	pointsBack  = lazy(`(?:\b(?:the|these|those|this|all)|[这那的])$`)
	attribution = lazy(`\b(?:guides?|guidance|typical(?:ly)?|usual(?:ly)?|normally|commonly|generally|often|convention(?:ally)?|standards?|rule of thumb|by default)\b|指南|通常|一般|典型|标准|默认|惯例`)
	ordinal     = lazy(`^(?:st|nd|rd|th)\b`)
	plainToken  = lazy(`^[\d.,]+$`)
)

// quotes reports whether a number in a model's answer is a true quotation: the
// same number with the same unit, in the part that it played in a question or
// a guide. Otherwise it says what is wrong.
func (s *Scope) quotes(m mention) (problem string) {
	same := func(source mention) bool {
		return (source.negative == m.negative || m.negative && reduces.in(source.before)) && (m.unit == source.unit || m.unit == "" || source.unit == "" && source.measures())
	}
	asked, guides := s.questions.find(m.value), s.guides.find(m.value)
	switch {
	case slices.ContainsFunc(asked, func(source mention) bool { return same(source) && s.keepsPart(m, source) }),
		slices.ContainsFunc(guides, func(source mention) bool { return same(source) && citesGuide(m, source) }):
		return ""
	case slices.ContainsFunc(asked, same):
		return fmt.Sprintf("%q is from the question, but reads here as a finding; write a slot, or keep the question's wording around it", m.text)
	case slices.ContainsFunc(guides, same):
		return fmt.Sprintf("%q is from a guide, but reads here as a finding; write a slot, or say that the guide gives it", m.text)
	}
	return fmt.Sprintf("the number %q is not bound to evidence; write a slot in its place, or leave it out", m.text)
}

func (m mention) isLimit() bool {
	return limitBefore.in(m.before) || aboveBefore.in(m.before) || belowBefore.in(m.before) || namesLimit.in(m.before) || setAgainst.in(m.phrase()) || limitAfter.in(m.after) && !asserts.in(m.before)
}

// phrase returns the words of its clause before the number, past any aside in brackets.
func (m mention) phrase() string {
	return strings.TrimSpace(lastPart(clauseEnd, aside().ReplaceAllString(m.lead, "")))
}

// isPremise reports whether the number is the size of something supposed or changed.
func (m mention) isPremise() bool {
	if changeAsked.in(m.before) && !condition.in(m.before) {
		return false
	}
	if asserts.in(m.before) {
		return condition.in(lastPart(clauseEnd, m.before)) || strings.HasSuffix(m.before, "为") && changeBefore.in(m.before)
	}
	// Only a question for a verdict needs a known word of change to tell a premise from what it asks.
	asks, _ := verdictAsked(m.phrase() + " " + m.text + m.after + m.ending)
	return !m.isLimit() && (!asks && m.measures() || changeBefore.in(m.before) || changeAfter.in(m.after) || m.before == "" || m.unit == multiple)
}

// isProposed reports whether a question puts the number up to be confirmed.
func (m mention) isProposed() bool {
	return !m.isPremise() && (m.measures() || asserts.in(m.before) || m.isLimit())
}

// setsScene reports whether the number comes in the opening words that say what was studied.
func (m mention) setsScene() bool {
	return scene.in(m.lead) && !strings.ContainsFunc(firstPart(partBreak, m.after), isSlotMark) &&
		(!clauseEnd.in(m.lead) && !asserts.in(m.before) || strings.Contains(m.lead, ":") || strings.Count(m.lead, "(") > strings.Count(m.lead, ")"))
}

// part returns the telling words of the part of the clause that the number is in.
func (m mention) part() []string {
	return contentWords(lastPart(partBreak, m.before) + " " + firstPart(partBreak, m.after))
}

func (s *Scope) keepsPart(m, source mention) bool {
	if joined := m.after != "" && isLetter(m.after[0]) && !ordinal.in(m.after); joined || !plainToken.in(m.token) && m.token == source.token && m.unit == "" && strings.ContainsAny(m.token, "0123456789") {
		return m.token == source.token // a name such as "A-100" or a date, but not "5k"
	}
	switch {
	case source.isProposed():
		return m.isLimit()
	case source.measures():
		return m.isLimit() || s.keepsSize(m, source)
	}
	return keepsName(m, source)
}

// keepsSize reports whether a measure is still the size of what the question gave it to.
func (s *Scope) keepsSize(m, source mention) bool {
	own, part, lead := source.part(), m.part(), lastPart(partBreak, m.before)
	if len(part) == 0 { // it stands alone in brackets, after what it is the size of
		part = []string{stem(m.lastWord())}
	}
	if at := strings.LastIndexFunc(lead, isSlotMark); at >= 0 {
		if lead = lead[at:]; !circumstance.in(lead) || slotIsSubject.in(lead) {
			return false // it is the size of something that the answer found
		}
	}
	if next := m.nextWord(); pointsBack.in(m.before) && next != "" && next == source.nextWord() && !commonWord.in(next) {
		return true // a name, as in "the 10 mm bolts"
	}
	if setTo.in(source.before) && len(part) > 1 && shared(part, own) == len(part) {
		return true // a setting, in the question's own words
	}
	// The words just before it, or those after "of", must not be what the question asks about.
	near := append(lastWords(lead), contentWords(sizeOf().FindString(m.after))...)
	near = slices.DeleteFunc(near, func(word string) bool { return shared([]string{word}, own) > 0 })
	// It must name what changes, since sharing "grows" says nothing.
	if things := slices.DeleteFunc(slices.Clone(own), changeBefore.in); len(things) > 0 {
		own = things
	}
	if shared(near, s.questionWords()) > 0 {
		return false
	}
	if !strings.ContainsFunc(m.sentence, isSlotMark) && m.unit == source.unit && shared(contentWords(m.sentence), own) > 0 &&
		shared(contentWords(m.sentence), s.askedAbout(source)) == 0 {
		return true // a sentence about the change alone
	}
	// In setting the scene an answer may put the change in words of its own.
	return m.isPremise() && shared(part, own) > 0 || m.setsScene()
}

// questionWords returns the different telling words of the latest question.
func (s *Scope) questionWords() []string {
	if s.words == nil {
		s.words = slices.Compact(slices.Sorted(slices.Values(contentWords(strings.ToLower(s.question)))))
	}
	return s.words
}

// askedAbout returns the words of the question that do not describe one of its numbers.
func (s *Scope) askedAbout(source mention) []string {
	own := source.part()
	return slices.DeleteFunc(slices.Clone(s.questionWords()), func(word string) bool { return slices.Contains(own, word) })
}

// lastWords returns the last two telling words of a text.
func lastWords(text string) []string {
	words := contentWords(text)
	return words[max(len(words)-2, 0):]
}

// keepsName reports whether a whole number still names or counts the same thing.
func keepsName(m, source mention) bool {
	last, next := m.lastWord(), m.nextWord()
	switch {
	case asserts.in(m.before), (m.after == "" || ranksSomething.in(m.before)) && namesFinding.in(m.before), superlative.in(m.after):
		return false
	case strings.HasPrefix(m.after, "-") && !plainToken.in(source.token): // "the 39-part kit", for "kit39"
		return true
	case (requested.in(source.before) || ranksBefore.in(source.before)) && m.lastWord() != source.lastWord():
		// How many things to list says nothing of how many were found.
		words := contentWords(source.after)
		return ranksBefore.in(m.before) || pointsBack.in(m.before) || len(words) > 1 && 4*shared(words, contentWords(m.after)) >= 3*len(words)
	case last != "" && !commonWord.in(last) && shortFor(stem(last), stem(source.lastWord())), next != "" && next == source.nextWord() && !commonWord.in(next):
		return true
	case m.setsScene() && shared(lastWords(m.before), lastWords(source.before)) > 0, // "removing box 3", for "remove crate 3"
		m.setsScene() && len(last) > 3 && strings.HasPrefix(source.lastWord(), last[:3]): // an abbreviation
		return true
	case ranksBefore.in(m.before):
		return ranksBefore.in(source.before) || pointsBack.in(source.before) || chineseCounter.in(source.after)
	case pointsBack.in(m.before):
		return next == "" && len(source.part()) > 0 && pointsBack.in(source.before) || strings.HasPrefix(m.after, "-") || ranksBefore.in(source.before) || next != "" && slices.Contains(wordPattern().FindAllString(source.after, 4), next)
	}
	// Chinese puts an identifier on either side of its noun.
	return strings.HasPrefix(strings.TrimSpace(m.after), "号") && strings.Contains(m.after, source.lastWord()) && source.lastWord() != "" ||
		strings.HasPrefix(strings.TrimSpace(source.after), "号") && last != "" && strings.Contains(source.after, last)
}

// citesGuide reports whether a sentence credits a guide, gives its number as a
// limit, or mostly repeats the guide's own.
func citesGuide(m, source mention) bool {
	if strings.ContainsFunc(m.sentence, isSlotMark) && !m.isLimit() && asserts.in(m.before) && !attribution.in(m.before) {
		return false
	}
	words, original := contentWords(m.sentence), contentWords(source.sentence)
	common := shared(words, original)
	return attribution.in(m.sentence) || common > 0 && m.isLimit() || 4*common >= 3*len(words) && 3*common > 2*len(original)
}
