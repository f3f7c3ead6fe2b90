version: "2"

run:
  build-tags: [e2e, release]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [lancade]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gochecknoglobals
    - gochecknoinits
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - unconvert
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
      # Only rules and rooms must be deterministic; their tests and test kits need not be.
      - linters: [forbidigo]
        path-except: ^(games|lobby/room)/
      - linters: [forbidigo]
        path: _test\.go$
  settings:
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [center, centered, color] # names in code, which follow Go's libraries
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$
          msg: rules and rooms read no clock
        - pattern: ^rand\.(N|Int.*|Uint.*|Float.*|Perm|Shuffle)$
          msg: draw from seeded dice
        - pattern: ^float(32|64)$
          msg: floating point differs between processors
    # The layers of docs/architecture.md.
    depguard:
      rules:
        graphics:
          files: [$all, "!${base-path}/scenes/**", "!${base-path}/app/**"]
          deny:
            - { pkg: github.com/hajimehoshi/ebiten, desc: only scenes and app draw }
        scenes:
          files: ["${base-path}/scenes/**"]
          deny:
            - { pkg: lancade/app, desc: app wires the scenes }
            - { pkg: lancade/packaging, desc: packaging is not part of the program }
        lobby:
          files: ["${base-path}/lobby/**"]
          list-mode: lax
          allow: [lancade/lobby, lancade/netcode, lancade/games]
          deny:
            - { pkg: lancade/, desc: lobby stands on netcode and games }
        rooms:
          files: ["${base-path}/lobby/room/*.go", "!$test"]
          list-mode: lax
          allow: [lancade/games$, lancade/games/wire, lancade/games/dice, lancade/games/tape, lancade/lobby/text]
          deny:
            - { pkg: lancade/, desc: a room knows no link and no game by name }
            - { pkg: net, desc: a room reads no socket }
            - { pkg: crypto/rand, desc: a room's chance comes from its log }
        netcode:
          files: ["${base-path}/netcode/**"]
          list-mode: lax
          allow: [lancade/netcode, lancade/games$, lancade/games/wire, lancade/games/dice, lancade/games/fixture]
          deny:
            - { pkg: lancade/, desc: netcode knows only the contract }
        games:
          files: ["${base-path}/games/**"]
          list-mode: lax
          allow: [lancade/games, lancade/assets]
          deny:
            - { pkg: lancade/, desc: games stand on nothing but assets }
            - { pkg: net, desc: rules use no network }
            - { pkg: crypto/rand, desc: rules draw from seeded dice }
        leaves:
          files: ["${base-path}/assets/**", "${base-path}/packaging/**"]
          list-mode: lax
          allow: [lancade/assets]
          deny:
            - { pkg: lancade/, desc: assets and packaging stand on nothing but assets }
