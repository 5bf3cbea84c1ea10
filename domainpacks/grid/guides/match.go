package guides

// Match returns the topics that answer a question.
func Match(string) (topics []string, plainly bool) { return nil, false }
