package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"capstone/authorities/remote/internal/lock"
	"capstone/authorities/remote/internal/source"
	"capstone/kernel/profile"
)

// withBinding returns a profile's text with one more binding. It edits the
// text, so that comments and layout stay as their author left them.
func withBinding(file string, s *source.Settings) (string, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		data = fmt.Appendf(nil, "schema: %s\nname: %q\ndescription: Questions about %s\nbindings:\n", profile.Schema, s.Name, s.Name)
	} else if err != nil {
		return "", err
	} else if existing, err := profile.Parse(file, data); err != nil {
		return "", err
	} else if slices.ContainsFunc(existing.Bindings, func(b profile.Binding) bool { return b.Name == s.Name }) {
		return "", fmt.Errorf("%s has a binding named %s already; edit its source's file and run capstone update, or choose another name", file, s.Name)
	}
	entry := []string{fmt.Sprintf("- name: %q", s.Name), "  pack: " + profile.RemotePack,
		fmt.Sprintf("  authority: [%s, serve, %s]", profile.RemoteAuthority, filepath.Base(s.Path))}
	var variables []string
	for _, secret := range s.SecretNames() {
		if secret.InKeyring() {
			secret = sessionBus
		}
		if !slices.Contains(variables, string(secret)) && (secret != sessionBus || os.Getenv(sessionBus) != "") {
			variables = append(variables, string(secret))
		}
	}
	if len(variables) > 0 {
		entry = append(entry, "  credentials: ["+strings.Join(variables, ", ")+"]")
	}

	text, newline := string(data), "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if !strings.HasSuffix(text, "\n") {
		text += newline
	}
	// The list runs to its last line that is indented or starts an item.
	list := regexp.MustCompile(`(?m)^\x{feff}?bindings:[ \t]*(?:#.*)?\r?\n(?:(?:[ \t]*(?:#.*)?\r?\n)*(?: +[^\s#]|- ).*\n)*`).FindStringIndex(text)
	if list == nil {
		return "", fmt.Errorf("%s must list its bindings one under another, each starting with a dash", file)
	}
	indent := "  "
	if item := regexp.MustCompile(`(?m)^( *)-\s`).FindStringSubmatch(text[list[0]:list[1]]); item != nil {
		indent = item[1]
	}
	text = text[:list[1]] + indent + strings.Join(entry, newline+indent) + newline + text[list[1]:]
	_, err = profile.Parse(file, []byte(text))
	return text, err
}

// sessionBus is where Linux's keyring is reached.
const sessionBus = "DBUS_SESSION_BUS_ADDRESS"

// writeProfile keeps an existing profile's permissions, and any link to it.
func writeProfile(file, text string) error {
	info, err := os.Stat(file)
	if err != nil {
		return lock.WriteFile(file, []byte(text))
	}
	if file, err = filepath.EvalSymlinks(file); err != nil {
		return err
	}
	return errors.Join(lock.WriteFile(file, []byte(text)), os.Chmod(file, info.Mode().Perm()))
}
