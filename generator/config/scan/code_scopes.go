package scan

type scope struct {
	outer *scope
	names map[string]*binding
	// class is set for the scope of a class's members.
	class *value
}

// binding is a value that a name was given on a branch, and what it had before.
type binding struct {
	value  *value
	under  *branch
	before *binding
}

func (s *scope) holder(name string) *scope {
	for s != nil && s.names[name] == nil {
		s = s.outer
	}
	return s
}

func (c *interpreter) bind(s *scope, name string, v *value) {
	if s.names == nil {
		s.names = map[string]*binding{}
	}
	before := s.names[name]
	for before != nil && before.under.inside(c.branch) {
		before = before.before
	}
	s.names[name] = &binding{v, c.branch, before}
}

func (b *branch) inside(outer *branch) bool {
	for b != nil && b != outer {
		b = b.outer
	}
	return b == outer
}

// lookup joins the values that closed branches may have left in a name. It gives nil for a name that is not bound.
func (c *interpreter) lookup(s *scope, name string) *value {
	if s = s.holder(name); s == nil {
		return nil
	}
	b := s.names[name]
	for b.under.inDoubt() && b.before != nil && c.spend(1) {
		b = &binding{c.blend(b.before.value, b.value, name), b.before.under, b.before.before}
	}
	s.names[name] = b
	return b.value
}
