package jobs

import (
	"errors"
	"net/url"
	"regexp"
	"strings"

	"github.com/nats-io/nats.go"

	"capstone/kernel/origin"
)

// Server says how to reach NATS.
type Server struct {
	// URL may list several servers of a cluster, with commas. If it is empty an embedded server runs under State.
	URL, State string
	// Options hold the cluster's authentication and TLS.
	Options []nats.Option
	// Plain accepts an unencrypted link to another machine.
	Plain bool
}

// name returns the URL without any password or token.
func (s Server) name() string {
	return regexp.MustCompile(`(^|,|//)[^,/]*@`).ReplaceAllString(s.URL, "$1")
}

// addresses refuses a URL in which part of a password could be taken for a host, and so be looked up and shown.
func (s Server) addresses() (all []*url.URL, _ error) {
	withSecret := regexp.MustCompile(`^\w+://[^/?#]*@[^@]*$`)
	for one := range strings.SplitSeq(s.URL, ",") {
		if one = strings.TrimSpace(one); one == "" {
			continue
		}
		misleads := strings.Contains(one, "@") && !withSecret.MatchString(one)
		if !strings.Contains(one, "://") {
			one = "nats://" + one
		}
		address, err := url.Parse(one)
		if misleads || err != nil {
			return nil, errors.New("the NATS URL is malformed; write tls://HOST:PORT, and put a password in CAPSTONE_NATS_PASSWORD")
		}
		all = append(all, address)
	}
	return all, nil
}

// protect keeps credentials and jobs from crossing the network unencrypted. It must be the last option.
func protect(addresses []*url.URL) nats.Option {
	return func(o *nats.Options) error {
		for _, address := range addresses {
			o.Secure = o.Secure || !origin.IsLoopback(address.Hostname()) || address.Scheme == "tls" || address.Scheme == "wss"
		}
		// A server on loopback may advertise others, which would be joined as plainly as it was.
		o.IgnoreDiscoveredServers = !o.Secure
		return nil
	}
}
