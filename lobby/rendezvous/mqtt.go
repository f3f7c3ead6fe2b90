package rendezvous

import (
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"time"

	paho "github.com/eclipse/paho.mqtt.golang"
)

// mqtt is an MQTT 3.1.1 broker. Messages go at most once and are never retained,
// and the session ends with the connection, so nothing stays on the broker.
type mqtt struct{ url *url.URL }

func (m mqtt) String() string { return name(m.url) }

// Listen implements [Service].
func (m mqtt) Listen(ctx context.Context, topic string, ready func(Publish), deliver func([]byte)) error {
	const (
		maxClientID = 23   // characters that every broker must accept
		denied      = 0x80 // in place of a subscription's quality of service
	)
	topic = "lancade/" + topic
	lost := make(chan struct{})
	client := paho.NewClient(paho.NewClientOptions().AddBroker(m.url.String()).SetClientID(rand.Text()[:maxClientID]).
		SetProtocolVersion(4).SetConnectTimeout(timeout).SetWriteTimeout(timeout).SetKeepAlive(time.Minute).
		SetAutoReconnect(false).SetConnectionLostHandler(func(paho.Client, error) { close(lost) }))
	defer func() { go client.Disconnect(100) }() // milliseconds; it also waits out a connection under way
	if err := wait(ctx, client.Connect()); err != nil {
		return err
	}
	subscribed := client.Subscribe(topic, 0, func(_ paho.Client, message paho.Message) {
		if len(message.Payload()) <= MaxMessage {
			deliver(message.Payload())
		}
	})
	if err := wait(ctx, subscribed); err != nil {
		return err
	} else if subscribed.(*paho.SubscribeToken).Result()[topic] == denied {
		return ErrRefused
	}
	ready(func(ctx context.Context, message []byte) error {
		return wait(ctx, client.Publish(topic, 0, false, message))
	})
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-lost:
		return errors.New("it dropped the subscription")
	}
}

func wait(ctx context.Context, token paho.Token) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	select {
	case <-token.Done():
		return plain(token.Error())
	case <-ctx.Done():
		return plain(ctx.Err())
	}
}
