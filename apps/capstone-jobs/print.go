package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"capstone/kernel/cli"
	"capstone/kernel/jobs"
)

// progress rewrites one line of a terminal. A log gets a line now and then.
type progress struct {
	out      io.Writer
	terminal bool
	note     string
	logged   time.Time
	done     int
}

func (p *progress) show(status *jobs.Status) {
	if status.Note != p.note && status.Note != "" {
		p.clear()
		fmt.Fprintln(p.out, cli.Plain(status.Note))
	}
	if p.note = status.Note; p.terminal {
		fmt.Fprint(p.out, "\r\x1b[K", pace(status))
	} else if status.Done != p.done && time.Since(p.logged) > 5*time.Second {
		fmt.Fprintln(p.out, pace(status))
		p.logged, p.done = time.Now(), status.Done
	}
}

func (p *progress) clear() {
	if p.terminal {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}

func pace(status *jobs.Status) string {
	text := fmt.Sprintf("%d of %d items done", status.Done, status.Items)
	if len(status.SetAside) > 0 {
		text += fmt.Sprintf(", %d set aside", len(status.SetAside))
	}
	if status.SecondsLeft != nil {
		text += fmt.Sprintf(", about %v left", time.Duration(*status.SecondsLeft+1)*time.Second)
	}
	return text
}

// conclude prints a status, and exits with 1 unless the job is complete.
func (s *settings) conclude(w io.Writer, status *jobs.Status) error {
	if err := s.print(w, status); err != nil || status.State == jobs.Completed {
		return err
	}
	return &cli.Exit{Status: 1}
}

func (s *settings) print(w io.Writer, status *jobs.Status) error {
	if s.json {
		return cli.PrintJSON(w, status)
	}
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if result := status.Result.Clone(); result != nil && result.Indent() == nil {
		add("%s", result)
	}
	for i, turn := range status.Turns {
		add("%d. %s\n%s\n", i+1, turn.Question, turn.Answer)
	}
	if status.Items == 0 {
		add("%s: %s; there was nothing to split.", status.ID, status.State)
	} else {
		add("%s: %s; %s.", status.ID, status.State, pace(status))
	}
	for _, aside := range status.SetAside {
		add("  item %d was set aside: %s", aside.Item, aside.Reason)
	}
	for _, reason := range slices.Sorted(maps.Keys(status.Rejections)) {
		add("  results rejected: %d, because %s", status.Rejections[reason], reason)
	}
	if status.Duplicates > 0 {
		add("  duplicate results ignored: %d", status.Duplicates)
	}
	if status.Note != "" {
		add("  %s", status.Note)
	}
	switch {
	case status.Run != "" && status.State != jobs.Cancelled:
		add("Evidence: %s, with report.md and report.html (check it with: capstone verify %[1]s)", status.Run)
	case status.State == jobs.Ready:
		add("Merge it with: capstone jobs wait %s", status.ID)
	case status.State == jobs.Incomplete:
		add("Try again with: capstone jobs wait --retry %s", status.ID)
	}
	_, err := fmt.Fprintln(w, cli.Plain(strings.Join(lines, "\n")))
	return err
}
