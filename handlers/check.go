package handlers

func (s *server) routeCheck(routes) {}
