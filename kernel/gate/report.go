package gate

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"capstone/kernel/cli"
)

// Schema versions the JSON form of a Report.
const Schema = "capstone-gate/1"

// Status is the outcome of a check.
type Status string

// The statuses. A skipped check proves nothing, and fails nothing.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Check is one conformance rule or one case of a suite.
type Check struct {
	// Group is the binding or the suite.
	Group    string   `json:"group"`
	Name     string   `json:"name"`
	Status   Status   `json:"status"`
	Note     string   `json:"note,omitempty"`
	Problems []string `json:"problems,omitempty"`
	Repair   string   `json:"repair,omitempty"`
	// Run is the folder of the run that failed.
	Run     string  `json:"run,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Report is all that a runner found.
type Report struct {
	Schema string  `json:"schema"`
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks"`
	// Coverage gives, by pack and capability, the passing cases that check it.
	Coverage map[string]map[string][]string `json:"coverage,omitempty"`
}

// WriteSummary writes one line for each check, and what to do about each failure.
func (r *Report) WriteSummary(w io.Writer) error {
	var text strings.Builder
	counts := map[Status]int{}
	for _, c := range r.Checks {
		counts[c.Status]++
		fmt.Fprintf(&text, "%-4s  %s: %s", map[Status]string{Passed: "ok", Failed: "FAIL", Skipped: "skip"}[c.Status], c.Group, c.Name)
		if c.Note != "" {
			fmt.Fprintf(&text, " (%s)", c.Note)
		}
		for _, line := range c.details() {
			text.WriteString("\n        " + line)
		}
		text.WriteString("\n")
	}
	_, err := fmt.Fprintf(w, "%s%d passed, %d failed, %d skipped.\n", cli.Plain(text.String()), counts[Passed], counts[Failed], counts[Skipped])
	return err
}

func (c Check) details() (lines []string) {
	lines = append(lines, c.Problems...)
	if c.Repair != "" {
		lines = append(lines, "Repair: "+c.Repair)
	}
	if c.Run != "" {
		lines = append(lines, "Run: "+c.Run)
	}
	return lines
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Time    float64       `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes the report in the XML that CI systems read.
func (r *Report) WriteJUnit(w io.Writer) error {
	var root struct {
		XMLName xml.Name      `xml:"testsuites"`
		Suites  []*junitSuite `xml:"testsuite"`
	}
	for i, c := range r.Checks {
		if i == 0 || r.Checks[i-1].Group != c.Group {
			root.Suites = append(root.Suites, &junitSuite{Name: c.Group})
		}
		suite, entry := root.Suites[len(root.Suites)-1], junitCase{Class: c.Group, Name: c.Name, Time: c.Seconds}
		switch c.Status {
		case Failed:
			entry.Failure = &junitMessage{c.Problems[0], strings.Join(c.details(), "\n")}
			suite.Failures++
		case Skipped:
			entry.Skipped = &junitMessage{Message: c.Note}
			suite.Skipped++
		case Passed:
		}
		suite.Tests, suite.Cases = suite.Tests+1, append(suite.Cases, entry)
	}
	data, err := xml.MarshalIndent(root, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	}
	return err
}
