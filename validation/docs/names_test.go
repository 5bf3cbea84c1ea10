package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"capstone/validation/harness"
)

func TestLinksLeadSomewhere(t *testing.T) {
	pages := readManual(t)
	anchors := map[string]map[string]bool{}
	for _, p := range pages {
		anchors[p.path] = p.anchors
	}
	for _, p := range pages {
		for _, link := range p.links {
			if strings.Contains(link.text, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link.text, "#")
			path := p.path
			if file != "" {
				path = filepath.Join(filepath.Dir(p.path), file)
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s: there is no %s", link.place, file)
			} else if anchor != "" && !anchors[path][anchor] {
				t.Errorf("%s: there is no heading for %s", link.place, link.text)
			}
		}
	}
}

var sourcePath = regexp.MustCompile(`^(apps|authorities|configs|docs|domainpacks|examples|kernel|validation|workbench)/[\w./-]*$`)

// The names are those in running text, and in blocks whether or not they can run.
func TestNamedPathsCommandsAndFlagsExist(t *testing.T) {
	known := vocabulary{shell: harness.New(t), helps: map[string]string{}}
	makefiles, _ := filepath.Glob(filepath.Join(harness.Root(), "make", "*.mk"))
	for _, path := range append(makefiles, filepath.Join(harness.Root(), "Makefile")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		known.makefiles += "\n" + string(text)
	}
	for _, p := range readManual(t) {
		mentions := p.spans
		for _, b := range p.blocks {
			for _, c := range b.commands() {
				mentions = append(mentions, mention{b.place, c.text})
			}
		}
		for _, m := range mentions {
			for _, word := range known.lacks(m.text) {
				t.Errorf("%s: there is no %s, in: %s", m.place, word, m.text)
			}
		}
	}
}

// vocabulary is what the programs and the makefiles offer.
type vocabulary struct {
	shell     *harness.Shell
	makefiles string
	helps     map[string]string
}

var (
	quotedOrComment = regexp.MustCompile(`"[^"]*"|'[^']*'| #.*| -- .*`)
	plainWord       = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)
)

// lacks returns the words of a path or a command that name nothing.
func (v vocabulary) lacks(text string) []string {
	if sourcePath.MatchString(text) {
		if _, err := os.Stat(filepath.Join(harness.Root(), text)); err != nil {
			return []string{"such path"}
		}
	}
	words := strings.Fields(quotedOrComment.ReplaceAllString(text, ""))
	if len(words) < 2 {
		return nil
	}
	switch program := strings.TrimPrefix(words[0], "bin/"); program {
	case "make":
		return v.makeLacks(words[1:])
	case "capstone", "grid-agent", "gridctl", "inventoryctl":
		return v.programLacks(program, words[1:])
	}
	return nil
}

func (v vocabulary) makeLacks(words []string) (unknown []string) {
	for _, word := range words {
		variable, _, assigns := strings.Cut(strings.TrimPrefix(word, "["), "=")
		if assigns && !strings.Contains(v.makefiles, variable+")") || plainWord.MatchString(word) && !strings.Contains(v.makefiles, "\n"+word+":") {
			unknown = append(unknown, word)
		}
	}
	return unknown
}

func (v vocabulary) programLacks(program string, words []string) (unknown []string) {
	command := []string{program}
	for _, word := range words {
		_, subcommands, has := strings.Cut(v.help(command), "Available Commands:")
		if !has || !plainWord.MatchString(word) {
			break
		}
		if !strings.Contains(subcommands, "\n  "+word+" ") {
			return []string{word}
		}
		command = append(command, word)
	}
	_, flags, _ := strings.Cut(v.help(command), "\nFlags:")
	for _, word := range words {
		if flag, _, _ := strings.Cut(word, "="); strings.HasPrefix(flag, "--") && !strings.Contains(flags, " "+flag+" ") {
			unknown = append(unknown, flag)
		}
	}
	return unknown
}

func (v vocabulary) help(command []string) string {
	key := strings.Join(command, " ")
	if v.helps[key] == "" {
		v.helps[key] = v.shell.Run(command[0], strings.Fields(key + " --help")[1:]...).Exits(0).Stdout
	}
	return v.helps[key]
}
