package handlers

func (s *server) routeLab(routes) {}
