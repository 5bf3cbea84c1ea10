package timeseries

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"
	"sync"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

// maxKept bounds the recorded values that are kept in the result, where there is no file to stream to.
const maxKept = 20_000_000

type reader func(s *batch.Sheet, row, lane int) float64

func readActive(s *batch.Sheet, row, lane int) float64   { return real(s.Flow(row, lane)) }
func readReactive(s *batch.Sheet, row, lane int) float64 { return imag(s.Flow(row, lane)) }
func readAngle(s *batch.Sheet, row, lane int) float64 {
	return cmplx.Phase(s.Voltage(row, lane)) * 180 / math.Pi
}

var readers = map[string]reader{
	"bus.vm_pu": (*batch.Sheet).Value, "bus.va_degree": readAngle,
	"line.loading_percent": (*batch.Sheet).Value, "line.p_from_mw": readActive, "line.q_from_mvar": readReactive,
	"trafo.loading_percent": (*batch.Sheet).Value, "trafo.p_hv_mw": readActive, "trafo.q_hv_mvar": readReactive,
	"trafo3w.loading_percent": (*batch.Sheet).Value,
}

// channel is one recorded quantity of one element.
type channel struct {
	name string
	row  int
	read reader
}

func (c *channel) value(s *batch.Sheet, lane int) float64 {
	if !s.Solved[lane] {
		return math.NaN()
	}
	return c.read(s, c.row, lane)
}

func findChannels(m *batch.Model, readers map[string]reader, record []string) (channels []channel, err error) {
	seen := map[string]bool{}
	for _, asked := range record {
		parts := strings.Split(strings.TrimPrefix(strings.ToLower(asked), "res_"), ".")
		kind, field := parts[0], parts[len(parts)-1]
		read, ok := readers[kind+"."+field]
		if !ok || len(parts) > 3 {
			return nil, study.BadOptions("record: %q is not one of %s", asked, strings.Join(slices.Sorted(maps.Keys(readers)), ", "))
		}
		section := m.Sections[slices.IndexFunc(m.Sections[:], func(s batch.Section) bool { return s.Table.Name == kind })]
		rows := table.Sequence(section.Table.Len())
		if len(parts) == 3 {
			index, err := strconv.Atoi(parts[1])
			if err != nil {
				return nil, study.BadOptions("record: %q in %q is not an index", parts[1], asked)
			}
			if rows, err = batch.Rows(m.Net, kind, "record", []int{index}); err != nil {
				return nil, err
			}
		}
		for _, row := range rows {
			if name := fmt.Sprintf("%s.%d.%s", kind, section.Table.Index[row], field); !seen[name] {
				channels, seen[name] = append(channels, channel{name, section.First + row, read}), true
			}
		}
	}
	return channels, nil
}

// recorder keeps the channels of every step. add is safe for concurrent use.
type recorder interface {
	add(s *batch.Sheet)
	// finish returns the table of what was kept, if any was.
	finish() (*table.Table, error)
}

func newRecorder(job *study.Job, m *batch.Model, p *profile, readers map[string]reader, record []string, output string) (recorder, error) {
	channels, err := findChannels(m, readers, record)
	switch {
	case err != nil:
		return nil, err
	case output == "" && len(channels)*len(p.rows) > maxKept:
		return nil, study.BadOptions("record: %d values are more than the %d that a result keeps; record fewer, or stream them with output", len(channels)*len(p.rows), maxKept)
	case output == "":
		k := kept{table.New("res_series", table.Sequence(len(p.rows))), channels}
		for _, c := range channels {
			k.AddNumbers(c.name)
		}
		return k, nil
	case len(channels) == 0:
		return nil, study.BadOptions("output needs record, to say which quantities to write")
	case job.Create == nil:
		return nil, study.BadOptions("output: only gridctl run writes files; leave it out and query res_series")
	}
	file, err := job.Create(output)
	if err != nil {
		return nil, study.BadOptions("output: %v", err)
	}
	s := &stream{file: file, out: bufio.NewWriterSize(file, 1<<20), profile: p, channels: channels, waiting: map[int][]byte{}}
	header := []byte("step,time")
	for _, c := range channels {
		header = append(append(header, ','), c.name...)
	}
	s.write(append(header, '\n'))
	return s, nil
}

// kept records in a table.
type kept struct {
	*table.Table
	channels []channel
}

func (k kept) add(s *batch.Sheet) {
	for i := range k.channels {
		for lane := range s.Count {
			k.Columns[i].Floats[s.Scenario[lane]] = k.channels[i].value(s, lane)
		}
	}
}

func (k kept) finish() (*table.Table, error) {
	if len(k.channels) == 0 {
		return nil, nil
	}
	return k.Table, nil
}

// stream records in a CSV file. Steps are solved out of order, so a line waits for those before it.
type stream struct {
	file     io.Closer
	profile  *profile
	channels []channel

	mu      sync.Mutex
	out     *bufio.Writer
	next    int
	waiting map[int][]byte
}

func (s *stream) add(sheet *batch.Sheet) {
	for lane := range sheet.Count {
		step := sheet.Scenario[lane]
		line := fmt.Appendf(make([]byte, 0, 32+14*len(s.channels)), "%d,%s", step, s.profile.label(step))
		for i := range s.channels {
			if line = append(line, ','); !math.IsNaN(s.channels[i].value(sheet, lane)) {
				line = strconv.AppendFloat(line, s.channels[i].value(sheet, lane), 'g', 9, 64)
			}
		}
		s.mu.Lock()
		for s.waiting[step] = append(line, '\n'); s.waiting[s.next] != nil; s.next++ {
			s.write(s.waiting[s.next])
			delete(s.waiting, s.next)
		}
		s.mu.Unlock()
	}
}

// write leaves any error to finish, which the buffer keeps it for.
func (s *stream) write(line []byte) { _, _ = s.out.Write(line) }

func (s *stream) finish() (*table.Table, error) { return nil, cmp.Or(s.out.Flush(), s.file.Close()) }
