package authority

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// Division is set on a call of a Divisible capability while a job divides it.
// The function starts as usual, and then hands its work to Run.
type Division struct {
	stage        string
	index, count int
	folder       evidence.Store
	parts        []evidence.File
	data         []byte
}

// Work is the costly middle of a call.
type Work struct {
	// Pieces is the most parts that it can have, and Parts how many are worth having.
	Pieces, Parts int
	// Compute does the pieces from from to before to. Equal calls return equal bytes.
	Compute func(from, to int) ([]byte, error)
	// Restore takes back what Compute returned, for each range in ascending order.
	Restore func(from, to int, data []byte) error
}

// errDivided ends a call that has been counted, or whose part has been computed.
var errDivided = errors.New("the call was divided")

// Run returns nil once every piece has been restored, so that the function can
// finish its result. The function must return any error.
func (d *Division) Run(work Work) (err error) {
	if d.stage == capability.Split {
		d.count = min(max(cmp.Or(d.count, work.Parts), 1), work.Pieces)
		return errDivided
	} else if d.count > work.Pieces {
		return capability.Faultf(capability.Validate, capability.InvalidArguments, "the call has at most %d parts, not %d", work.Pieces, d.count)
	}
	start := func(part int) int { return part * work.Pieces / d.count }
	if d.stage == capability.Part {
		d.data, err = work.Compute(start(d.index), start(d.index+1))
		return cmp.Or(err, errDivided)
	}
	for i, file := range d.parts {
		data, err := d.folder.Read(file)
		if err == nil {
			err = work.Restore(start(i), start(i+1), data)
		}
		if err != nil {
			return fmt.Errorf("part %d: %w", i, err)
		}
	}
	return nil
}

// Indivisible returns the refusal for a call that a job cannot divide.
func Indivisible(what string) *capability.Fault {
	return capability.Faultf(capability.Validate, capability.Unsupported, "%s cannot be split into parts", what)
}

var partShelf = evidence.Shelf{Kind: "part", Dir: "parts", Ext: ".bin"}

// divide runs the call inside a Split, Part or Merge request. A merge then
// replaces the request, so that its record is the call's own.
func (s *Service) divide(call *Call, request *capability.Call) (jsontext.Value, *capability.Fault) {
	inner, d, err := readDivision(*request)
	if err != nil {
		return nil, capability.Faultf(capability.Validate, capability.InvalidArguments, "%s: %v", request.Capability, err)
	}
	if h, ok := s.handlers[inner.Capability]; !ok || !h.spec.Divisible {
		return nil, Indivisible(inner.Capability)
	}
	call.Division = d
	result, fault := s.dispatch(call, inner)
	switch divided := result == nil && fault == nil; {
	case d.stage == capability.Merge:
		*request = inner
		return result, fault
	case fault != nil:
		return nil, fault
	case !divided && d.stage == capability.Part:
		return nil, capability.Faultf(capability.Execute, capability.Internal, "%s ended before it reached its parts", inner.Capability)
	case !divided:
		d.count = 0
	}
	*call = Call{Context: call.Context, Workspace: call.Workspace}
	var out any = capability.SplitResult{Parts: d.count}
	if d.stage == capability.Part {
		call.PutBytes(partShelf, d.data)
		out = call.files[0]
	}
	result, _ = evidence.Marshal(out) // numbers and strings only
	return result, nil
}

func readDivision(request capability.Call) (capability.Call, *Division, error) {
	d := &Division{stage: request.Capability}
	switch d.stage {
	case capability.Split:
		var in capability.SplitRequest
		err := json.Unmarshal(request.Arguments, &in)
		d.count = in.Parts
		return in.Call, d, err
	case capability.Part:
		var in capability.PartRequest
		err := json.Unmarshal(request.Arguments, &in)
		if d.index, d.count = in.Index, in.Count; err == nil && (in.Index < 0 || in.Index >= in.Count) {
			err = fmt.Errorf("there is no part %d of %d", in.Index, in.Count)
		}
		return in.Call, d, err
	}
	var in capability.MergeRequest
	err := json.Unmarshal(request.Arguments, &in)
	if d.folder, d.parts, d.count = (evidence.Store{Dir: in.Folder}), in.Parts, len(in.Parts); err == nil && d.count == 0 {
		err = errors.New("there are no parts")
	}
	return in.Call, d, err
}
