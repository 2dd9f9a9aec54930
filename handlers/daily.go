package handlers

func (s *server) routeDaily(routes) {}
