package paint

import "strconv"

// phrases remembers strings that frames put together, so that drawing the same
// words again makes no garbage.
type phrases struct {
	scratch []byte
	known   map[string]string
}

// maxPhrases is how many are remembered before all are forgotten.
const maxPhrases = 4096

func (p *phrases) intern() string {
	if phrase, ok := p.known[string(p.scratch)]; ok {
		return phrase
	}
	if p.known == nil || len(p.known) >= maxPhrases {
		p.known = map[string]string{}
	}
	phrase := string(p.scratch)
	p.known[phrase] = phrase
	return phrase
}

// Join concatenates strings, allocating only for a result that is new.
func (c *Canvas) Join(parts ...string) string {
	p := &c.phrases
	p.scratch = p.scratch[:0]
	for _, part := range parts {
		p.scratch = append(p.scratch, part...)
	}
	return p.intern()
}

// Number writes n as "1,240", allocating only for a result that is new.
func (c *Canvas) Number(n int) string {
	p := &c.phrases
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], int64(n), 10)
	p.scratch = p.scratch[:0]
	for i, digit := range digits {
		if i > 0 && digits[i-1] != '-' && (len(digits)-i)%3 == 0 {
			p.scratch = append(p.scratch, ',')
		}
		p.scratch = append(p.scratch, digit)
	}
	return p.intern()
}

// Clock writes seconds as "1:05", allocating only for a result that is new.
func (c *Canvas) Clock(seconds int) string {
	return c.Join(c.Number(seconds/60), ":", c.Number(seconds%60/10), c.Number(seconds%10))
}
