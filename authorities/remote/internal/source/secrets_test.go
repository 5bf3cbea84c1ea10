package source

import (
	"strings"
	"testing"

	"github.com/zalando/go-keyring"
)

func TestKeyringSecretsAreResolvedAndHidden(t *testing.T) {
	keyring.MockInit()
	if err := keyring.Set("capstone", "shop", "a secret/value"); err != nil {
		t.Fatal(err)
	}
	var secrets Secrets
	if value, err := secrets.Get("keyring:shop"); value != "a secret/value" || err != nil {
		t.Fatalf("got %q, %v", value, err)
	}
	if got := secrets.Scrub("a secret/value, a+secret%2Fvalue, a%20secret%2Fvalue"); got != "[secret], [secret], [secret]" {
		t.Errorf("scrubbing left %q", got)
	}
	if _, err := secrets.Get("keyring:other"); err == nil || !strings.Contains(err.Error(), "user other") {
		t.Errorf("a missing entry gave %v", err)
	}
}
