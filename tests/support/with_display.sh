#!/usr/bin/env bash
# Runs a command on an X server of its own.
for tool in xvfb-run xdotool setxkbmap; do
  command -v $tool >/dev/null || { echo "SKIPPED: $tool is not installed"; exit 77; }
done
unset WAYLAND_DISPLAY
# Graphics drivers keep memory to the end, which is no leak of ours, and are slow to start.
export ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software
export SDL_FRAMEBUFFER_ACCELERATION=0 SDL_AUDIODRIVER=dummy LC_ALL=C.UTF-8 XMODIFIERS=@im=none
exec xvfb-run -a -s "-screen 0 1280x720x24 -noreset" "$@"
