package desktop

import "github.com/ebitengine/purego/objc"

// Links returns the links that are opened with the app. macOS sends them as
// events, even the one that starts it, so call this before the window opens.
// Ebitengine has loaded Foundation by then.
func Links(bool) (<-chan string, error) {
	// Apple's four-character codes.
	const (
		getURL       uint32 = 'G'<<24 | 'U'<<16 | 'R'<<8 | 'L' // the event, and its class
		directObject uint32 = '-'<<24 | '-'<<16 | '-'<<8 | '-'
	)
	name := objc.RegisterName
	class := func(called string) objc.ID { return objc.ID(objc.GetClass(called)) }
	links := make(chan string, 1)
	launching, opened := name("launching:"), name("opened:reply:")
	listener, err := objc.RegisterClass("LancadeLinks", objc.GetClass("NSObject"), nil, nil, []objc.MethodDef{
		// By now AppKit has set its own handlers, and has delivered no event yet.
		{Cmd: launching, Fn: func(self objc.ID, _ objc.SEL, _ objc.ID) {
			class("NSAppleEventManager").Send(name("sharedAppleEventManager")).
				Send(name("setEventHandler:andSelector:forEventClass:andEventID:"), self, opened, getURL, getURL)
		}},
		{Cmd: opened, Fn: func(_ objc.ID, _ objc.SEL, event, _ objc.ID) {
			text := event.Send(name("paramDescriptorForKeyword:"), directObject).Send(name("stringValue"))
			select {
			case links <- objc.Send[string](text, name("UTF8String")):
			default: // one is waiting already
			}
		}},
	})
	if err != nil {
		return nil, err
	}
	notification := class("NSString").Send(name("alloc")).Send(name("initWithUTF8String:"), "NSApplicationWillFinishLaunchingNotification")
	class("NSNotificationCenter").Send(name("defaultCenter")).
		Send(name("addObserver:selector:name:object:"), objc.ID(listener).Send(name("new")), launching, notification, objc.ID(0))
	return links, nil
}
