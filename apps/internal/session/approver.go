package session

import (
	"context"
	"fmt"
	"os"
	"os/user"
	"strings"
	"sync"

	"github.com/mattn/go-isatty"

	"capstone/kernel/approval"
	"capstone/kernel/cli"
)

// Operator names the person at this machine, as an approver.
func Operator() string {
	if account, err := user.Current(); err == nil {
		return "operator:" + account.Username
	}
	return "operator"
}

// DescribeRequest shows all that a grant covers, in a form that data cannot disguise.
func DescribeRequest(request approval.Request) string {
	files := ""
	if inputs := request.Inputs; len(inputs.Names) > 0 {
		files = fmt.Sprintf(" with the files %q, content %.12s", inputs.Names, inputs.Digest.Hex())
	}
	return cli.Plain(fmt.Sprintf("%s:%s %s%s (asked by the %s caller of %s)", request.Binding, request.Capability, request.Arguments, files, request.Caller, request.Profile))
}

// terminalApprover returns a prompt for approvals, or nil if nobody is there to answer it.
func terminalApprover() func(context.Context, approval.Request) (string, error) {
	if !isatty.IsTerminal(os.Stdin.Fd()) || !isatty.IsTerminal(os.Stderr.Fd()) {
		return nil
	}
	var prompting sync.Mutex
	return func(ctx context.Context, request approval.Request) (string, error) {
		prompting.Lock()
		defer prompting.Unlock()
		fmt.Fprintf(os.Stderr, "This call needs your approval:\n  %s\nApprove? [y/N] ", DescribeRequest(request))
		typed := make(chan string, 1)
		go func() {
			line := make([]byte, 4096) // a terminal hands over one line a read, so no later question is taken
			n, _ := os.Stdin.Read(line)
			typed <- strings.ToLower(strings.TrimSpace(string(line[:n])))
		}()
		select {
		case reply := <-typed:
			if reply == "y" || reply == "yes" {
				return Operator(), nil
			}
			return "", nil
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}
