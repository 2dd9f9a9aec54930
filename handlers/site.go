package handlers

func (s *server) routeSite(routes) {}
