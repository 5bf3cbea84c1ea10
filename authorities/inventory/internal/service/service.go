// Package service publishes the inventory authority's capabilities.
package service

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"capstone/authorities/inventory/internal/catalog"
	"capstone/authorities/inventory/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/version"
)

// cachedCatalogs is small because one catalog may take hundreds of megabytes.
const cachedCatalogs = 4

type service struct {
	*authority.Service
	state    string
	catalogs *lru.Cache[string, *catalog.Catalog] // by revision
	files    *lru.Cache[string, string]           // a file's name and digest -> its revision
}

// New returns the authority. Adjustments are kept in the folder state; without
// one, it only reads.
func New(state string) *authority.Service {
	s := &service{Service: authority.New(protocol.Name, protocol.Version), state: state}
	s.catalogs, _ = lru.New[string, *catalog.Catalog](cachedCatalogs) // only a size below one fails
	s.files, _ = lru.New[string, string](cachedCatalogs)
	const largeFile = 5 * time.Minute
	authority.Handle(s.Service, authority.Spec{ID: protocol.DescribeID, Title: "Describe the authority",
		Description: "List the published capabilities. It opens no catalog."}, s.describe)
	authority.Handle(s.Service, authority.Spec{ID: protocol.OpenID, Title: "Open a catalog", Timeout: largeFile,
		Description: "Open a catalog's latest revision and return the context that look-ups take. It lists no assets."}, s.open)
	authority.Handle(s.Service, authority.Spec{ID: protocol.ListID, Title: "List assets",
		Description: "Return one page of assets, filtered and sorted, with the number of all matches. For totals use stock.summary."}, s.list)
	authority.Handle(s.Service, authority.Spec{ID: protocol.GetID, Title: "Read an asset",
		Description: "Return one asset by its exact id, whether it needs reordering, and its adjustments. To find it by name use asset.list."}, s.get)
	authority.Handle(s.Service, authority.Spec{ID: protocol.SummaryID, Title: "Summarise the stock",
		Description: "Count assets, add up their quantities and name those at or below their reorder level. It forecasts nothing."}, s.summarize)
	if state != "" {
		authority.Handle(s.Service, authority.Spec{ID: protocol.AdjustID, Title: "Adjust the stock", Effect: capability.Write, Timeout: largeFile,
			Description: "Add to or take from one asset's stock, which makes a new revision. A retry changes nothing. It is not for what-if questions."}, s.adjust)
	}
	return s.Service
}

func (s *service) describe(*authority.Call, struct{}) (protocol.Environment, error) {
	environment := protocol.Environment{Protocol: protocol.Name, ProtocolVersion: protocol.Version, Service: "inventoryctl", ServiceVersion: version.Number}
	for _, spec := range s.Specs() {
		if spec.ID != protocol.DescribeID {
			environment.Capabilities = append(environment.Capabilities, protocol.Capability{ID: spec.ID})
		}
	}
	return environment, nil
}
