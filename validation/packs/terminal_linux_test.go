package packs

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"capstone/validation/harness"
)

// terminal returns a terminal on which this text has been typed.
func terminal(t *testing.T, typed string) *os.File {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("no terminal can be opened:", err)
	}
	t.Cleanup(func() { _ = keyboard.Close() })
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	if err != nil || unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0) != nil {
		t.Fatal("cannot unlock the terminal", err)
	}
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tty.Close() })
	fmt.Fprint(keyboard, typed)
	return tty
}

func TestATerminalIsAskedForApproval(t *testing.T) {
	shell := harness.New(t)
	for _, c := range [][2]string{{"\n", "was not approved"}, {"y\n", "33 each of asset-hard-hat on hand now"}} {
		cmd := shell.Command("capstone", "ask", "--app", "inventory", "Add 5 to asset-hard-hat")
		tty := terminal(t, c[0])
		cmd.Stdin, cmd.Stderr = tty, tty
		if output, err := cmd.Output(); err != nil || !strings.Contains(string(output), c[1]) {
			t.Errorf("typing %q gave %s (%v)", c[0], output, err)
		}
		shell.Run("capstone", "approve").Says("Nothing is waiting")
	}
}
