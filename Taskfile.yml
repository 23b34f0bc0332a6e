version: "3"

vars:
  # Stamped into every package; the extension's manifest is the one place that states it.
  VERSION:
    sh: sed -n 's/^  "version". "\(.*\)",$/\1/p' editors/vscode/package.json
  LDFLAGS: -s -w -X github.com/pin-lsp/pin-lsp/internal/version.Version={{.VERSION}}

tasks:
  default:
    silent: true
    cmd: task --list --sort none

  build:
    desc: Build bin/pin-lsp
    env: { CGO_ENABLED: "0" }
    cmd: go build -ldflags="{{.LDFLAGS}}" -o bin/pin-lsp{{exeExt}} ./cmd/pin-lsp

  wasm:
    desc: Build bin/pinwasm.wasm
    run: once
    env: { GOOS: wasip1, GOARCH: wasm }
    cmd: go build -buildmode=c-shared -trimpath -ldflags="{{.LDFLAGS}}" -o bin/pinwasm.wasm ./cmd/pinwasm

  playground:
    desc: Build the playground and serve it on loopback
    deps: [playground:build]
    cmd: npm run serve --workspace web/playground

  playground:build:
    desc: Build the playground into web/playground/dist
    run: once
    deps: [wasm, npm]
    cmd: npm run build --workspace web/playground

  test:
    desc: Run the Go tests
    cmd: go test {{.CLI_ARGS}} ./...

  lint:
    desc: Lint, type-check and check the formatting of all code
    deps: [npm]
    cmds:
      - golangci-lint run
      - GOOS=wasip1 GOARCH=wasm golangci-lint run ./cmd/pinwasm/...
      - npm run lint
      - npm run typecheck

  format:
    desc: Format all code
    deps: [npm]
    cmds:
      - golangci-lint fmt
      - npm run format

  bench:
    desc: Run the Go benchmarks (BENCH=regexp chooses some)
    cmd: go test -p 1 -run '^$' -bench {{.BENCH | default "." | shellQuote}} -benchmem {{.CLI_ARGS}} ./...

  fuzz:
    desc: Run each fuzz target in turn (DURATION=30s for each, FUZZ=regexp chooses some)
    vars:
      TARGETS:
        sh: git grep -oE '^func Fuzz\w*' -- '*_test.go' | sed 's/:func /:/' | grep -E {{.FUZZ | default "." | shellQuote}}
    cmds:
      - for: { var: TARGETS }
        cmd: >-
          go test ./{{.ITEM | splitList ":" | first | dir}} -run '^$'
          -fuzz '^{{.ITEM | splitList ":" | last}}$' -fuzztime {{.DURATION | default "30s"}}

  npm:
    internal: true
    run: once
    status:
      - test ! package-lock.json -nt node_modules/.package-lock.json
    cmd: npm install
