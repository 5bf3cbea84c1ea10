// Package origin reads the addresses by which browsers and callers reach a server.
package origin

import (
	"errors"
	"net"
	"net/url"
	"slices"
	"strings"
)

// Parse returns an origin in the form that a browser sends.
func Parse(text string) (*url.URL, error) {
	u, err := url.Parse(strings.ToLower(strings.TrimSuffix(strings.TrimSpace(text), "/")))
	if err != nil || u.Hostname() == "" || !slices.Contains([]string{"http://" + u.Host, "https://" + u.Host}, u.String()) {
		return nil, errors.New("it must be a scheme and a host with no path, such as https://capstone.example")
	}
	u.Host = strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return u, nil
}

// IsLoopback reports whether a host's name or address can only mean this machine.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
