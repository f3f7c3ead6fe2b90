package main

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"math/big"
	"time"

	"github.com/quic-go/quic-go"
)

func quicConfig() *quic.Config {
	return &quic.Config{EnableDatagrams: true, DisablePathMTUDiscovery: true}
}

// serve sends to every client on one tick, as a game's server does.
func serve(addr string, rate, tickRate float64) error {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	blank := &x509.Certificate{SerialNumber: big.NewInt(1)}
	der, err := x509.CreateCertificate(rand.Reader, blank, blank, key.Public(), key)
	if err != nil {
		return err
	}
	secure := &tls.Config{NextProtos: []string{"floor"}, Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}}
	listener, err := quic.ListenAddr(addr, secure, quicConfig())
	if err != nil {
		return err
	}
	arrivals, failure := make(chan *quic.Conn), make(chan error)
	go func() {
		for {
			conn, err := listener.Accept(context.Background())
			if err != nil {
				failure <- err
				return
			}
			arrivals <- conn
			go func() { failure <- receive(conn, func([]byte) error { return nil }) }()
		}
	}()
	var clients []*quic.Conn
	var owed float64 // datagrams to each
	datagram, ticks := make([]byte, 20), time.Tick(time.Duration(float64(time.Second)/tickRate))
	for {
		select {
		case conn := <-arrivals:
			clients = append(clients, conn)
		case <-ticks:
			if owed += rate / tickRate; owed < 1 {
				continue
			}
			owed--
			for _, conn := range clients {
				if err := conn.SendDatagram(datagram); err != nil {
					return err
				}
			}
		case err := <-failure:
			return err
		}
	}
}

func echo(addr string, clients int) error {
	failure := make(chan error)
	for range clients {
		conn, err := quic.DialAddr(context.Background(), addr, &tls.Config{NextProtos: []string{"floor"}, InsecureSkipVerify: true}, quicConfig())
		if err != nil {
			return err
		}
		go func() { failure <- receive(conn, conn.SendDatagram) }()
	}
	return <-failure
}

func receive(conn *quic.Conn, take func([]byte) error) error {
	for {
		datagram, err := conn.ReceiveDatagram(context.Background())
		if err == nil {
			err = take(datagram)
		}
		if err != nil {
			return err
		}
	}
}
