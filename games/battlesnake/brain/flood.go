package brain

// flood is a breadth-first race between heads, through squares that bodies will
// have left by then.
type flood struct {
	claims []claim
	queue  []int16
	run    uint32
}

type claim struct {
	run    uint32 // stale unless the flood's
	steps  int16
	rival  bool
	strong bool // wins a square that it reaches together with us
}

func (f *flood) begin(head int16) {
	f.run++
	f.claims[head] = claim{run: f.run, steps: 1}
	f.queue = append(f.queue[:0], head)
}

// lost reports whether a rival gets to a square first.
func (f *flood) lost(at int16) bool { return f.claims[at].run == f.run && f.claims[at].rival }

// seed adds a rival's head. One that has yet to move goes first.
func (f *flood) seed(head, steps int16, strong bool) {
	if f.claims[head].run == f.run {
		return
	}
	f.claims[head] = claim{run: f.run, steps: steps, rival: true, strong: strong}
	f.queue = append(f.queue, head)
	if steps == 0 {
		copy(f.queue[1:], f.queue)
		f.queue[0] = head
	}
}

func (b *Brain) spread(p *position, limit int) {
	f := &b.flood
	for n := 0; n < len(f.queue) && len(f.queue) < limit; n++ {
		from := f.claims[f.queue[n]]
		from.steps++
		for _, to := range b.squares[f.queue[n]].next {
			if to == offBoard {
				continue
			}
			if c := &f.claims[to]; c.run == f.run {
				if c.steps == from.steps && c.rival != from.rival && (from.strong || !from.rival && !c.strong) {
					*c = from
				}
			} else if sq := &b.squares[to]; sq.freeAt < p.turn+int(from.steps) && (sq.depth == 0 || b.damage(sq) < p.health) {
				*c = from
				f.queue = append(f.queue, to)
			}
		}
	}
}
