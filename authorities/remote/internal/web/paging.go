package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/remote/internal/source"
	"capstone/kernel/capability"
)

// plain drops what differs between pageToken, page_token and page[token].
func plain(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "", "[", "", "]", "", "$", "", "@", "", ".", "").Replace(name))
}

// The usual names, in plain form.
var (
	parameterStyles = map[string]string{
		"cursor": "cursor", "pagetoken": "cursor", "pagecursor": "cursor", "nexttoken": "cursor", "continuationtoken": "cursor", "startcursor": "cursor",
		"page": "page", "pagenumber": "page", "pagenum": "page", "offset": "offset", "skip": "offset", "pageoffset": "offset", "startat": "offset",
	}
	sizeNames   = []string{"limit", "pagesize", "perpage", "pagelimit", "size", "count", "top", "maxresults"}
	linkNames   = []string{"next", "nexturl", "nextlink", "nextpageurl", "odatanextlink"}
	cursorNames = []string{"nextcursor", "nextpagetoken", "nexttoken", "continuationtoken", "endcursor", "next", "cursor"}
	moreNames   = []string{"hasmore", "hasnextpage", "hasnext"}
	totalNames  = []string{"totalcount", "totalitems", "totalresults", "totalelements", "totalrecords", "totalsize", "odatacount"}
	envelopes   = []string{"links", "meta", "paging", "pagination", "pageinfo", "responsemetadata"}
	listNames   = []string{"items", "data", "results", "value", "records"}
)

// GuessPaging returns the paging that the names of a request's query parameters suggest, or nil.
// It takes the default of each, by name.
func GuessPaging(defaults map[string]any) *source.Paging {
	names := slices.Sorted(maps.Keys(defaults))
	for _, style := range []string{"cursor", "page", "offset"} {
		if at := slices.IndexFunc(names, func(name string) bool { return parameterStyles[plain(name)] == style }); at >= 0 {
			return &source.Paging{Style: style, Parameter: names[at]}
		}
	}
	for _, name := range names {
		if size, _ := strconv.Atoi(source.Text(defaults[name])); size > 0 && slices.Contains(sizeNames, plain(name)) {
			return &source.Paging{Style: "link", Size: size}
		}
	}
	return nil
}

// page is one reply that holds a list.
type page struct {
	body  jsontext.Value
	place []string // of the list
	items []jsontext.Value
}

func fields(value jsontext.Value) (object map[string]jsontext.Value) {
	if value.Kind() == '{' {
		_ = json.Unmarshal(value, &object) // the reply has been checked
	}
	return object
}

func tokens(pointer string) []string { return slices.Collect(jsontext.Pointer(pointer).Tokens()) }

func at(value jsontext.Value, place []string) jsontext.Value {
	for _, token := range place {
		value = fields(value)[token]
	}
	return value
}

// readPage finds the list: at its declared place, or as the reply itself, its only list, or one with a usual name.
func readPage(body jsontext.Value, declared string) (p page, ok bool) {
	p = page{body: body, place: tokens(declared)}
	if object := fields(body); declared == "" && object != nil {
		lists := slices.DeleteFunc(slices.Sorted(maps.Keys(object)), func(name string) bool { return object[name].Kind() != '[' })
		if len(lists) > 1 {
			lists = slices.DeleteFunc(lists, func(name string) bool { return !slices.Contains(listNames, plain(name)) })
		}
		if len(lists) == 1 {
			p.place = lists
		}
	}
	list := at(body, p.place)
	return p, list.Kind() == '[' && json.Unmarshal(list, &p.items) == nil
}

// find returns a field with one of these names, from the reply or an envelope in it.
func (p page) find(names []string) jsontext.Value {
	top := fields(p.body)
	places := []map[string]jsontext.Value{top}
	for _, name := range slices.Sorted(maps.Keys(top)) {
		if slices.Contains(envelopes, plain(name)) {
			places = append(places, fields(top[name]))
		}
	}
	for _, wanted := range names {
		for _, object := range places {
			for name, value := range object {
				if plain(name) == wanted {
					return value
				}
			}
		}
	}
	return nil
}

// fallsShort reports whether a reply says that there are more items than these.
// In a reply with an id of its own, such as an order, a bare "total" or "count" is something else.
func (p page) fallsShort(header http.Header, items int) bool {
	names := totalNames
	if fields(p.body)["id"] == nil {
		names = slices.Concat(names, []string{"total", "count"})
	}
	_, ranged, _ := strings.Cut(header.Get("Content-Range"), "/")
	total, err := strconv.Atoi(cmp.Or(header.Get("X-Total-Count"), header.Get("X-Total"), ranged, textOf(p.find(names))))
	return err == nil && total > items
}

func textOf(value jsontext.Value) (text string) {
	if href := fields(value)["href"]; href != nil {
		value = href
	}
	if value.Kind() == '0' {
		return string(value)
	}
	_ = json.Unmarshal(value, &text) // null and the like name no next page
	return text
}

var nextLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<([^>]*)>[^<]*?;\s*rel="?(?:[^",]* )?next\b`) })

// pager works out each request from the reply before it.
type pager struct {
	*source.Paging
	address  *url.URL
	items    int
	number   int  // of the page last asked for by number
	linked   bool // the server names next pages, so where it names none there is none
	followed bool // a cursor has been found under a usual name
}

// next returns the address of the next page, or nil after the last. It is
// certain unless only asking can tell whether that page exists.
func (p *pager) next(last page, header http.Header) (address *url.URL, certain bool, err error) {
	field := last.find(linkNames)
	if p.Style == "link" && p.Next != "" {
		field = at(last.body, tokens(p.Next))
	}
	link := textOf(field)
	if match := nextLink().FindStringSubmatch(strings.Join(header.Values("Link"), ", ")); match != nil {
		link = match[1]
	}
	if source.IsURL(link) || strings.HasPrefix(link, "/") || strings.HasPrefix(link, "?") || p.Style == "link" && strings.Contains(link, "?") {
		p.linked = true
		if address, err = p.address.Parse(link); err != nil {
			return nil, true, source.Faultf(source.BadReply, "the link to the next page is not an address")
		}
		return address, true, nil
	}
	more, value := last.find(moreNames), ""
	switch {
	case p.linked || more.Kind() == 'f' || field.Kind() == 'n' && p.Style != "cursor":
	case p.Style == "cursor" && p.Next != "":
		value, certain = textOf(at(last.body, tokens(p.Next))), true
	case p.Style == "cursor":
		cursor := last.find(cursorNames)
		if value, certain = textOf(cursor), true; cursor == nil && !p.followed {
			return nil, true, errUnknown
		}
		p.followed = true
	case len(last.items) == 0:
	case p.Style == "page":
		p.number++
		value = strconv.Itoa(p.number)
	case p.Style == "offset":
		value = strconv.Itoa(p.items)
	}
	if value == "" && more.Kind() == 't' {
		return nil, true, errMore
	} else if value == "" {
		return nil, true, nil
	}
	following := *p.address
	following.RawQuery = withParameter(following.RawQuery, p.Parameter, value)
	return &following, certain || more.Kind() == 't', nil
}

var (
	errMore = errors.New("there is more, and no way to ask for it")
	// A last page has no cursor, and neither has one whose cursor goes by an unusual name.
	errUnknown = errors.New("there may be more")
)

// turnPages adds the items of the following pages to the exchange's first. A
// request that chooses a page or a size of its own gets just that page.
func (c *Client) turnPages(ctx context.Context, exchange *source.Exchange, paging *source.Paging, request Request, header http.Header) error {
	first, ok := readPage(exchange.Data, paging.Items)
	address, err := url.Parse(request.URL)
	if !ok || err != nil {
		return err
	}
	limit, fromStart, full := c.Limits().Pages, true, paging.Size > 0 && len(first.items) == paging.Size
	for name := range address.Query() {
		if name == paging.Parameter || parameterStyles[plain(name)] != "" {
			limit, fromStart = 1, false
		} else if _, given := exchange.Arguments[name]; given && slices.Contains(sizeNames, plain(name)) {
			limit, full = 1, false
		}
	}
	short, firstHeader := first.fallsShort(header, len(first.items)), header
	asItIs := func(partial bool) error {
		if partial {
			exchange.Complete = new(false)
		}
		return nil
	}
	p := &pager{Paging: paging, address: address, items: len(first.items)}
	all, last, size, complete := first.items, first, len(first.body), false
	for pages := 1; ; pages++ {
		next, certain, err := p.next(last, header)
		if complete = next == nil && err == nil; errors.Is(err, errUnknown) && len(first.place) > 0 && fromStart {
			return asItIs(short) // with whatever it says of further pages
		} else if err != nil && !errors.Is(err, errMore) && !errors.Is(err, errUnknown) {
			return err
		} else if complete && pages == 1 && paging.Style == "link" && fromStart {
			return asItIs(short || full) // it is no paged reply
		} else if next == nil || pages >= limit {
			break
		}
		p.address, request.URL = next, next.String()
		header, err = c.Exchange(ctx, exchange, request)
		if fault, ok := errors.AsType[*capability.Fault](err); ok && !certain && fault.Details["status"] == http.StatusNotFound {
			complete = true
			break
		} else if err != nil {
			return err
		}
		following, ok := readPage(exchange.Data, pointerOf(first.place))
		if size += len(following.body); size > c.Limits().Bytes {
			return c.Oversized()
		} else if !ok && !isEmpty(at(exchange.Data, first.place)) {
			return source.Faultf(source.BadReply, "page %d holds no list where the first page did", pages+1)
		}
		// Pages count from zero or from one, so page one may be the first again. Any other repeat means no progress.
		if repeated := len(last.items) > 0 && slices.EqualFunc(following.items, last.items, func(a, b jsontext.Value) bool { return bytes.Equal(a, b) }); !repeated {
			all = append(all, following.items...)
		} else if p.number != 1 {
			break
		}
		last, p.items = following, len(all)
	}
	complete = complete && fromStart && !first.fallsShort(firstHeader, len(all))
	exchange.Data, exchange.Complete = merge(first.body, last.body, first.place, source.Encode(all)), &complete
	return nil
}

func isEmpty(value jsontext.Value) bool { return value == nil || value.Kind() == 'n' }

func pointerOf(place []string) string {
	var pointer jsontext.Pointer
	for _, token := range place {
		pointer = pointer.AppendToken(token)
	}
	return string(pointer)
}

// merge returns the first page with all the items in the place of its own. Of
// the rest it keeps what the last page says too: a total, and not a page's size.
func merge(first, last jsontext.Value, place []string, items jsontext.Value) jsontext.Value {
	object, other := fields(first), fields(last)
	if len(place) == 0 && items != nil {
		return items
	} else if object == nil && !bytes.Equal(first, last) {
		return nil
	} else if object == nil {
		return first
	}
	for name, field := range object {
		if len(place) > 0 && name == place[0] {
			object[name] = merge(field, other[name], place[1:], items)
		} else if object[name] = merge(field, other[name], nil, nil); object[name] == nil {
			delete(object, name)
		}
	}
	return source.Encode(object)
}
