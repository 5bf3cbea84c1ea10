// Command capstone-provider sends requests to model providers for the other
// programs. It alone links the providers' SDKs, so an offline run neither
// carries them nor waits for them to load.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/apps/internal/provider/wire"
	"capstone/kernel/evidence"
	"capstone/kernel/model"
	"capstone/kernel/version"
)

func main() {
	if len(os.Args) > 1 {
		fmt.Printf("%s version %s\nCapstone starts this program when a model provider is used; try: capstone doctor\n", wire.Program, version.Number)
		return
	}
	signal.Ignore(os.Interrupt) // the parent decides what an interrupt ends
	debug.SetGCPercent(800)     // the heap is tiny, and each request fills it anew
	jobs := make(chan *wire.Job)
	go func() {
		// Stdin closes when the parent ends, which must stop a request in progress.
		for in := jsontext.NewDecoder(os.Stdin); ; {
			job := new(wire.Job)
			if json.UnmarshalDecode(in, job) != nil {
				os.Exit(0)
			}
			jobs <- job
		}
	}()
	for job := range jobs {
		if evidence.WriteLine(os.Stdout, perform(context.Background(), job)) != nil {
			os.Exit(1)
		}
	}
}

func perform(ctx context.Context, job *wire.Job) wire.Outcome {
	adapter := map[wire.API]func(context.Context, *exchange) (model.Reply, error){
		wire.Responses: viaResponses, wire.Chat: viaChat, wire.Messages: viaMessages,
	}[job.API]
	if job.Schema != wire.Schema || adapter == nil {
		return wire.Outcome{Error: model.Errorf(model.Permanent, "%s is from another release; install the programs together", wire.Program)}
	}
	ctx, x := newExchange(ctx, job)
	defer x.close()
	reply, err := adapter(ctx, x)
	if err != nil {
		return wire.Outcome{Error: x.explain(ctx, err)}
	}
	reply.Message.Text = withoutThinking(reply.Message.Text)
	return wire.Outcome{Reply: reply}
}
