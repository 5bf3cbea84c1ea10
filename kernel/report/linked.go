package report

import (
	"errors"

	"capstone/kernel/claim"
	"capstone/kernel/run"
)

// Linked is an answer whose values stand apart from its words, so that each can link to its evidence.
type Linked struct {
	Language string        `json:"language"`
	Text     []claim.Part  `json:"text"`
	Tables   []LinkedTable `json:"tables"`
	Reading  []claim.Part  `json:"reading"`
	Quoted   []string      `json:"quoted"`
}

// LinkedTable is a table of an answer. Its first row is its header.
type LinkedTable [][][]claim.Part

// Link fills a turn's draft again from the evidence. If that does not give the
// stored answer, it returns that answer without links, and an error.
func Link(turn run.Turn, sources claim.Sources) (Linked, error) {
	plain := func(text string) []claim.Part { return []claim.Part{{Text: text}} }
	if turn.Draft == nil {
		return split(turn.Answer.Draft, turn.Answer.Quoted, plain), nil
	}
	again, err := claim.Fill(*turn.Draft, sources)
	if err == nil && again.Draft.String() != turn.Answer.Draft.String() {
		err = errors.New("the answer's text differs from its evidence")
	}
	if err != nil {
		return split(turn.Answer.Draft, turn.Answer.Quoted, plain), err
	}
	return split(*turn.Draft, turn.Answer.Quoted, func(text string) []claim.Part {
		parts, _ := sources.Parts(text, turn.Draft.Language) // Fill has found no problem
		return parts
	}), nil
}

func split(draft claim.Draft, quoted []string, parts func(string) []claim.Part) Linked {
	linked := Linked{Language: draft.Language, Text: parts(draft.Text), Quoted: quoted}
	if draft.Reading != "" {
		linked.Reading = parts(draft.Reading)
	}
	for _, table := range draft.Tables {
		var rows LinkedTable
		for _, cells := range append([][]string{table.Header}, table.Rows...) {
			row := make([][]claim.Part, len(cells))
			for i, cell := range cells {
				row[i] = parts(cell)
			}
			rows = append(rows, row)
		}
		linked.Tables = append(linked.Tables, rows)
	}
	return linked
}
