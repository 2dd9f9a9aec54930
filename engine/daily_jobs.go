package engine

func (e *Engine) dailyJobs(*jobs) {}
