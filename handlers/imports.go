package handlers

func (s *server) routeImports(routes) {}
