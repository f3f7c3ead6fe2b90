# release.sh runs this in a folder that holds "root" and the files beside this one.
name: lancade
version: ${VERSION}
arch: ${ARCH}
section: games
priority: optional
maintainer: The Lancade project
description: |-
  Party arcade for friends on one network or across the internet
  Click Host, and friends join. There is no account and no server to set up.
  The same program runs a dedicated room or a relay, with no window.
contents:
  - { src: root/usr, dst: /usr, type: tree }
  - { src: _lancade, dst: /usr/share/zsh/vendor-completions/_lancade, packager: deb }
  - { src: _lancade, dst: /usr/share/zsh/site-functions/_lancade, packager: rpm }
  - { src: serve.conf, dst: /etc/lancade/serve.conf, type: config|noreplace, file_info: { mode: 0600 } }
  - { src: relay.conf, dst: /etc/lancade/relay.conf, type: config|noreplace, file_info: { mode: 0600 } }
scripts:
  postinstall: installed.sh
  preremove: removing.sh
# The window's libraries are loaded as it opens, so no tool can find these by itself.
overrides:
  deb:
    depends: [ca-certificates, libc6, libgl1, libx11-6, libxcursor1, libxext6, libxi6, libxinerama1, libxrandr2, libxrender1]
    recommends: [libasound2t64 | libasound2, xclip | xsel | wl-clipboard]
  rpm:
    depends:
      - ca-certificates
      - libc.so.6()(64bit)
      - libGL.so.1()(64bit)
      - libX11.so.6()(64bit)
      - libXcursor.so.1()(64bit)
      - libXext.so.6()(64bit)
      - libXi.so.6()(64bit)
      - libXinerama.so.1()(64bit)
      - libXrandr.so.2()(64bit)
      - libXrender.so.1()(64bit)
    recommends: [libasound.so.2()(64bit), xclip]
rpm:
  buildhost: localhost # or the builder's name would change the bytes
