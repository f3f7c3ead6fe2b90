#!/bin/sh
# Enables nothing. A service that is running moves to the new program.
set -e
if [ -d /run/systemd/system ]; then
	systemctl daemon-reload
	systemctl try-restart lancade-serve.service lancade-relay.service || true
fi
