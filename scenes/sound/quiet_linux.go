package sound

import "github.com/ebitengine/purego"

// quietLibraries stops ALSA and JACK from writing to standard error about each
// device that they try. Why none would open still comes back as an error.
func quietLibraries() {
	ignore := purego.NewCallback(func() {})
	for _, hook := range [...]struct{ library, setter string }{
		{"libasound.so.2", "snd_lib_error_set_handler"},
		{"libjack.so.0", "jack_set_error_function"},
	} {
		if library, err := purego.Dlopen(hook.library, purego.RTLD_LAZY); err == nil {
			if setter, err := purego.Dlsym(library, hook.setter); err == nil {
				purego.SyscallN(setter, ignore)
			}
		}
	}
}
