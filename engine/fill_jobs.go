package engine

func (e *Engine) fillJobs(*jobs) {}
