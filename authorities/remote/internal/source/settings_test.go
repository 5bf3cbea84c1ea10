package source

import (
	"strings"
	"testing"
)

func TestSecretsNeedHTTPSBeyondThisMachine(t *testing.T) {
	for fields, refused := range map[string]bool{
		`url: "http://shop.example", auth: {bearer: TOKEN}`:                                                                 true,
		`url: "HTTP://shop.example", auth: {query: {key: TOKEN}}`:                                                           true,
		`url: "https://shop.example", auth: {oauth: {token_url: "http://id.example", client_id: me, client_secret: TOKEN}}`: true,
		`url: "http://shop.example", auth: {bearer: TOKEN}, plain_http: true`:                                               false,
		`url: "https://shop.example", auth: {bearer: TOKEN}`:                                                                false,
		`url: "http://localhost:8000", auth: {bearer: TOKEN}`:                                                               false,
		`url: "http://localhost:8000", proxy: "http://proxy.example", auth: {bearer: TOKEN}`:                                true,
		`url: "https://shop.example", proxy: "http://proxy.example", auth: {bearer: TOKEN}`:                                 false,
		`url: "http://shop.example"`:                                                                                        false,
	} {
		_, err := Parse("shop.source.yaml", []byte("{schema: "+Schema+", name: shop, kind: mcp, "+fields+"}"))
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "unencrypted") {
			t.Errorf("%s: %v", fields, err)
		}
	}
}
