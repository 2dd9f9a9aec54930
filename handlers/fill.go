package handlers

func (s *server) routeFill(routes) {}
