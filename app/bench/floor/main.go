// Floor does the least that our libraries can, for the benchmarks to compare with:
//
//	floor -window                            draws empty frames, and prints an event for each
//	floor -addr A -rate R [-tick-rate T]     sends each QUIC client R small datagrams a second
//	floor -addr A -clients N                 connects clients that return each datagram
package main

import (
	"flag"
	"log"
)

func main() {
	var (
		window   = flag.Bool("window", false, "draw empty frames")
		addr     = flag.String("addr", "", "the server's address")
		clients  = flag.Int("clients", 0, "how many to connect")
		rate     = flag.Float64("rate", 10, "datagrams a second to each client")
		tickRate = flag.Float64("tick-rate", 0, "how often a second to wake, if not only to send")
	)
	switch flag.Parse(); {
	case *window:
		log.Fatal(drawNothing())
	case *clients > 0:
		log.Fatal(echo(*addr, *clients))
	default:
		log.Fatal(serve(*addr, *rate, max(*rate, *tickRate)))
	}
}
