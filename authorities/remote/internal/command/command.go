// Package command publishes fixed programs with typed arguments. No shell is
// involved, and a value cannot become an option.
package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"capstone/authorities/remote/internal/source"
)

// Commands is a source of declared commands.
type Commands struct{ *source.Settings }

type plan struct {
	Command []string `json:"command"`
	// Arguments lists those that the command has places for, and Flags what stands for the booleans among them.
	Arguments []string          `json:"arguments,omitempty"`
	Flags     map[string]string `json:"flags,omitempty"`
	Defaults  map[string]any    `json:"defaults,omitempty"`
	Output    string            `json:"output"`
	Columns   []string          `json:"columns,omitempty"`
}

// Name implements source.Source.
func (c Commands) Name() string { return "the commands of " + c.Settings.Name }

// Close implements source.Source.
func (Commands) Close() {}

// Probe implements source.Source. Discovery has found the programs already.
func (Commands) Probe(context.Context) error { return nil }

// Discover implements source.Source. It runs nothing.
func (c Commands) Discover(ctx context.Context) (*source.Catalog, error) {
	return c.Declare(func(d source.Declared, operation *source.Operation) error {
		p := plan{Command: d.Command, Arguments: d.Mentions(d.Command...), Flags: map[string]string{}, Defaults: d.Defaults(), Output: d.Output, Columns: d.Columns}
		if p.Output == "" && len(p.Columns) > 0 {
			p.Output = "tsv"
		}
		p.Output = cmp.Or(p.Output, "lines")
		if err := cmp.Or(checkTemplate(d), d.CheckUsed(p.Arguments), checkOutput(p.Output, p.Columns)); err != nil {
			return err
		}
		if _, err := c.Program(ctx, d.Command); err != nil {
			return err
		}
		for name, argument := range d.Arguments {
			if argument.Flag != "" {
				p.Flags[name] = argument.Flag
			}
		}
		operation.Description, operation.Plan = cmp.Or(operation.Description, "Run "+strings.Join(d.Command, " ")), source.Encode(p)
		return nil
	})
}

// checkTemplate refuses a command in which a value could be the program, an option's name or code.
func checkTemplate(d source.Declared) error {
	if len(d.Command) == 0 || len(d.Mentions(d.Command[0])) > 0 {
		return errors.New("its command must start with a fixed program")
	}
	if extension := strings.ToLower(filepath.Ext(d.Command[0])); len(d.Arguments) > 0 && (extension == ".bat" || extension == ".cmd") {
		return errors.New("a shell reads the arguments of a batch file")
	}
	interpreter := regexp.MustCompile(`(?i)^((ba|da|z|k|c|tc|fi)?sh|cmd|powershell|pwsh|python[\d.]*|perl|ruby|node)(\.exe)?$`)
	takesCode := regexp.MustCompile(`(?i)^(-[a-z]{0,3}[ce]|--eval|-command|/[ck])$`)
	for i, word := range d.Command {
		names := d.Mentions(word)
		if len(names) == 0 {
			continue
		}
		if takesCode.MatchString(d.Command[i-1]) && slices.ContainsFunc(d.Command[:i], func(w string) bool { return interpreter.MatchString(filepath.Base(w)) }) {
			return fmt.Errorf("%s would be run as code; pass values to a script as its arguments", word)
		}
		for _, name := range names {
			argument := d.Arguments[name]
			before, _, _ := strings.Cut(word, "{"+name+"}")
			if strings.HasPrefix(before, "-") && !strings.Contains(before, "=") && argument.IsFreeText() {
				return fmt.Errorf("in %s a value could name an option; make it a word of its own, or put = before it", word)
			} else if argument.Flag != "" && (argument.Type != "boolean" || word != "{"+name+"}") {
				return fmt.Errorf("%s has a flag, so it must be a boolean and a word of its own", name)
			} else if argument.List && len(names) > 1 {
				return fmt.Errorf("the list %s cannot share a word with another argument", name)
			}
		}
	}
	return nil
}

// words returns what one word of the command becomes: nothing if an argument
// in it was not given, and one word for each item of a list.
func (p plan) words(template string, arguments map[string]any) (words []string, err error) {
	names := slices.DeleteFunc(slices.Clone(p.Arguments), func(name string) bool { return !strings.Contains(template, "{"+name+"}") })
	if len(names) == 0 {
		return []string{template}, nil
	} else if slices.ContainsFunc(names, func(name string) bool { return arguments[name] == nil }) {
		return nil, nil
	}
	name := names[0]
	if flag := p.Flags[name]; flag != "" && arguments[name] == true {
		return []string{flag}, nil
	} else if flag != "" {
		return nil, nil
	}
	if items, isList := arguments[name].([]any); isList {
		for _, item := range items {
			words = append(words, source.Fill(template, map[string]any{name: item}))
		}
	} else {
		words = []string{source.Fill(template, arguments)}
	}
	starts := "-+@" // options, and files of further arguments
	if runtime.GOOS == "windows" {
		starts += "/"
	}
	for _, word := range words {
		if strings.ContainsAny(word, "\x00\r\n") {
			return nil, source.BadArgument(name, "a value cannot hold a line break or a NUL")
		} else if template[0] == '{' && word != "" && strings.ContainsAny(word[:1], starts) {
			return nil, source.BadArgument(name, "a value cannot start with %q, or the program could take it for an option", word[:1])
		}
	}
	return words, nil
}

// Call implements source.Source.
func (c Commands) Call(ctx context.Context, exchange *source.Exchange) error {
	var p plan
	if err := exchange.ReadPlan(&p); err != nil {
		return err
	}
	var argv []string
	arguments := exchange.WithDefaults(p.Defaults)
	for _, template := range p.Command {
		words, err := p.words(template, arguments)
		if err != nil {
			return err
		}
		argv = append(argv, words...)
	}
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cmd, err := c.Program(limited, argv)
	if err != nil {
		return err
	}
	stdout := &source.Capture{Limit: c.Limits().Bytes, Full: func() { stop(c.Oversized()) }}
	stderr := &source.Capture{Limit: 64 << 10}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	exchange.Requests = append(exchange.Requests, map[string]any{"command": argv})
	if err := cmd.Run(); limited.Err() != nil {
		return context.Cause(limited)
	} else if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return source.Faultf(source.Refused, "%s failed (%v): %s", argv[0], err, cmp.Or(c.Excerpt(stderr.String()), "it said nothing"))
	}
	if exchange.Data, err = readOutput(stdout.String(), p.Output, p.Columns); err != nil {
		return source.Faultf(source.BadReply, "the output of %s is not %s: %s", argv[0], p.Output, c.Excerpt(err.Error()))
	}
	return nil
}
