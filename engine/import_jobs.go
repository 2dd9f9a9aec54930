package engine

func (e *Engine) importJobs(*jobs) {}
