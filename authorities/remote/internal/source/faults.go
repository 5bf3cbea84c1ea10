package source

import (
	"fmt"
	"strings"

	"capstone/kernel/capability"
)

// The codes of the faults that sources cause.
const (
	Unavailable = "source_unavailable"
	Timeout     = "source_timeout"
	Refused     = "source_error"
	BadReply    = "source_bad_reply"
	TooLarge    = "source_reply_too_large"
	Changed     = "source_changed"
	noSecret    = "secret_missing"
)

// Faultf returns a fault that a source caused.
func Faultf(code, format string, args ...any) *capability.Fault {
	fault := capability.Faultf(capability.Execute, code, format, args...)
	fault.Retryable = code == Unavailable
	return fault
}

// BadArgument refuses a value that fits its schema and cannot be sent safely.
func BadArgument(name, format string, args ...any) error {
	return capability.Faultf(capability.Validate, capability.InvalidArguments, "%s: %s", name, fmt.Sprintf(format, args...))
}

// Oversized refuses a reply above the limit of bytes.
func (s *Settings) Oversized() error {
	return Faultf(TooLarge, "the reply is larger than %d bytes; ask for less, or raise max_bytes in the source's file", s.Limits().Bytes)
}

// Excerpt returns the start of what a source said, on one line and without secrets.
func (s *Settings) Excerpt(said string) string {
	const longest = 500
	said = strings.Join(strings.Fields(s.Secrets.Scrub(said)), " ")
	if len(said) > longest {
		return strings.ToValidUTF8(said[:longest], "") + "…"
	}
	return said
}
