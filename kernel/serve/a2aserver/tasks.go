package a2aserver

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
	lru "github.com/hashicorp/golang-lru/v2"
)

// keptTasks bounds a caller's tasks in memory. Their evidence stays in their runs.
const keptTasks = 512

const mostHistoryBytes = 128 << 10

// tasks keeps one caller's latest tasks. The SDK's own store never forgets one.
type tasks struct {
	mu     sync.Mutex
	latest *lru.Cache[a2a.TaskID, keptTask]
}

type keptTask struct {
	data    []byte
	version taskstore.TaskVersion
	updated time.Time
}

func newTasks() *tasks {
	latest, _ := lru.New[a2a.TaskID, keptTask](keptTasks) // the size is positive
	return &tasks{latest: latest}
}

// withoutFiles leaves out the bytes of a message's files, which the run keeps, and most of a text too long to be asked.
func withoutFiles(message *a2a.Message) *a2a.Message {
	kept := *message
	kept.Parts = nil
	for _, part := range message.Parts {
		if part != nil && len(part.Raw()) > 0 {
			part = a2a.NewTextPart("File: " + part.Filename)
		} else if part != nil && len(part.Text()) > mostHistoryBytes {
			part = a2a.NewTextPart(fmt.Sprintf("%.200s…", part.Text()))
		}
		kept.Parts = append(kept.Parts, part)
	}
	return &kept
}

func (t *tasks) put(task *a2a.Task, version taskstore.TaskVersion) (taskstore.TaskVersion, error) {
	kept := *task
	if history, _ := json.Marshal(task.History); len(history) > mostHistoryBytes {
		kept.History = nil
	}
	data, err := json.Marshal(&kept)
	if err != nil {
		return taskstore.TaskVersionMissing, err
	}
	t.latest.Add(task.ID, keptTask{data, version, time.Now()})
	return version, nil
}

func (t *tasks) Create(_ context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.latest.Contains(task.ID) {
		return taskstore.TaskVersionMissing, taskstore.ErrTaskAlreadyExists
	}
	return t.put(task, 1)
}

func (t *tasks) Update(_ context.Context, update *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	kept, found := t.latest.Peek(update.Task.ID)
	if !found { // a long task that many short ones have pushed out
		kept.version = update.PrevVersion
	}
	if update.PrevVersion != taskstore.TaskVersionMissing && update.PrevVersion != kept.version {
		return taskstore.TaskVersionMissing, taskstore.ErrConcurrentModification
	}
	return t.put(update.Task, kept.version+1)
}

func (t *tasks) Get(_ context.Context, id a2a.TaskID) (*taskstore.StoredTask, error) {
	kept, found := t.latest.Get(id)
	if !found {
		return nil, a2a.ErrTaskNotFound
	}
	stored := &taskstore.StoredTask{Version: kept.version}
	return stored, json.Unmarshal(kept.data, &stored.Task)
}

// List fills one of the SDK's stores, for its filters and paging.
func (t *tasks) List(ctx context.Context, request *a2a.ListTasksRequest) (*a2a.ListTasksResponse, error) {
	var kept keptTask
	all := taskstore.NewInMemory(&taskstore.InMemoryStoreConfig{
		Authenticator: func(context.Context) (string, error) { return "caller", nil },
		TimeProvider:  func() time.Time { return kept.updated },
	})
	for _, kept = range t.latest.Values() {
		var task a2a.Task
		if err := json.Unmarshal(kept.data, &task); err != nil {
			return nil, err
		}
		if _, err := all.Create(ctx, &task); err != nil {
			return nil, err
		}
	}
	return all.List(ctx, request)
}
