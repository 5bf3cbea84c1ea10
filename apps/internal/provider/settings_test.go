package provider

import (
	"os"
	"strings"
	"testing"
	"time"
)

const testKey = "sk-test-5d1e8a"

// resolve only reads settings. No test here makes a request.
func resolve(t *testing.T, file string, environment map[string]string, flags Flags) (*Settings, error) {
	t.Chdir(t.TempDir())
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, Prefix) || strings.HasSuffix(name, "_API_KEY") {
			t.Setenv(name, "")
		}
	}
	for name, value := range environment {
		t.Setenv(name, value)
	}
	if err := os.WriteFile(DotEnv, []byte(strings.ReplaceAll(file, "@", Prefix)), 0o600); err != nil {
		t.Fatal(err)
	}
	return Resolve(flags)
}

func TestFlagsBeatTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	const file = "\ufeff# mine\r\nexport @PROVIDER=DeepSeek\r\n@MODEL=\"file\"\r\n@FALLBACK_MODEL=file\r\n@MAX_RETRIES=5\r\nDEEPSEEK_API_KEY='" + testKey + "'\r\n"
	s, err := resolve(t, file, map[string]string{Prefix + "MODEL": "environment", Prefix + "FALLBACK_MODEL": "environment"}, Flags{Model: "flag"})
	if err != nil || s.ID != "deepseek" || s.Model != "flag" || s.FallbackModel != "environment" || s.Retries != 5 || s.Silence != 180*time.Second || s.key != testKey {
		t.Errorf("got %+v, %v", s, err)
	}
	if os.Getenv("DEEPSEEK_API_KEY") != "" {
		t.Error("the file's key reached the environment")
	}
}

func TestAKeyAloneChoosesNoProvider(t *testing.T) {
	if s, err := resolve(t, "OPENAI_API_KEY="+testKey, nil, Flags{}); s != nil || err != nil {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAnotherProvidersAddressIsNotUsed(t *testing.T) {
	s, err := resolve(t, "@PROVIDER=vllm\n@BASE_URL=http://localhost/v1\n@MODEL=local\nOPENAI_API_KEY="+testKey, nil, Flags{Provider: "openai"})
	if own, _ := Find("openai"); err != nil || s.BaseURL != own.BaseURL || s.Model != own.Model {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestOnlyALocalProvidersKeyGoesUnencryptedAndOnlyByChoice(t *testing.T) {
	for file, refused := range map[string]bool{
		"@PROVIDER=vllm":                                       false,
		"@PROVIDER=vllm\n@API_KEY_ENV=OWN":                     true,
		"@PROVIDER=vllm\n@API_KEY_ENV=OWN\n@PLAIN_HTTP=true":   false,
		"@PROVIDER=openai\n@API_KEY_ENV=OWN\n@PLAIN_HTTP=true": true,
	} {
		_, err := resolve(t, file+"\n@MODEL=m\n@BASE_URL=http://example.invalid\nOWN="+testKey, nil, Flags{})
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "unencrypted") {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

func TestWrongSettingsSayWhyAndShowNoSecret(t *testing.T) {
	for want, file := range map[string]string{
		"choose one of openai":      "@PROVIDER=other",
		"at a fixed address":        "@PROVIDER=openai-codex\n@BASE_URL=http://localhost",
		"auth-login":                "@PROVIDER=openai-codex",
		"not the key itself":        "@PROVIDER=openai\n@API_KEY_ENV=" + testKey,
		"no user, password":         "@PROVIDER=vllm\n@MODEL=m\n@BASE_URL=http://localhost/v1?key=" + testKey,
		"unencrypted":               "@PROVIDER=openai\n@BASE_URL=http://example.invalid",
		"must start with https":     "@PROVIDER=openai\n@BASE_URL=localhost:80",
		"has no default model":      "@PROVIDER=ollama",
		`TIMEOUT_SECONDS in .env i`: "@PROVIDER=openai\n@TIMEOUT_SECONDS=soon",
		`MAX_RETRIES in .env is`:    "@PROVIDER=openai\n@MAX_RETRIES=-1",
		"quotes closed":             "OPENAI_API_KEY=\"" + testKey,
	} {
		t.Run(want, func(t *testing.T) {
			if _, err := resolve(t, file, nil, Flags{}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), testKey) {
				t.Errorf("got %v", err)
			}
		})
	}
}
