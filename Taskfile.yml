version: "3"

vars:
  # Stamped into every package; the extension's manifest is the one place that states it.
  VERSION:
    sh: sed -n 's/^  "version". "\(.*\)",$/\1/p' editors/vscode/package.json
  LDFLAGS: -s -w -X github.com/pin-lsp/pin-lsp/internal/version.Version={{.VERSION}}
  ALL_PLATFORMS: linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

tasks:
  default:
    silent: true
    cmd: task --list --sort none

  build:
    desc: Build bin/pin-lsp
    cmds:
      - task: binary
        vars: { PLATFORM: "{{OS}}/{{ARCH}}", OUT: bin }

  wasm:
    desc: Build bin/pinwasm.wasm
    run: once
    cmd: go run ./internal/wasmbuild -ldflags="{{.LDFLAGS}}" -o bin/pinwasm.wasm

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

  test:race:
    desc: Run the server's tests under the race detector
    # The tests that are left out run on one goroutine, and are very slow under the detector.
    cmd: >-
      CGO_ENABLED=1 go test -race -skip 'MemoryIsFlat|HistoryLeavesNoTrace|/wasm'
      ./internal/lsp ./internal/host {{if not .QUICK_TESTS}}./internal/lsp/markers{{end}}

  test:web:
    desc: Test the worker, and the playground in Chromium
    deps: [build, wasm, npm]
    cmd: npm test --workspace web/worker --workspace web/playground

  test:other-browsers:
    desc: Give the playground a short pass in Firefox and WebKit (needs geckodriver, WebKitWebDriver and xvfb-run)
    deps: [playground:build]
    cmd: npm run test:other-browsers --workspace web/playground -- {{.CLI_ARGS}}

  test:arm64:
    desc: Run the command-line tests on the linux/arm64 build (needs qemu-aarch64)
    preconditions:
      - sh: command -v qemu-aarch64
        msg: qemu-aarch64 is not on PATH; Debian has it in qemu-user
    cmds:
      # The tests expect a build with no version stamped into it.
      - CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go build -buildvcs=false -trimpath -o bin/qemu/arm64 ./cmd/pin-lsp
      - printf '#!/bin/sh\nexec "%s" "%s" "$@"\n' "$(command -v qemu-aarch64)" "$PWD/bin/qemu/arm64" >bin/qemu/pin-lsp
      - chmod +x bin/qemu/pin-lsp
      - PIN_LSP_TEST_PROGRAM="$PWD/bin/qemu/pin-lsp" go test -count=1 {{.CLI_ARGS}} ./cmd/pin-lsp

  test:neovim:
    desc: Run the documented Neovim set-up (needs nvim)
    cmd: go test -count=1 -tags editors -run Neovim ./editors

  test:helix:
    desc: Run the documented Helix set-up (needs hx and tmux)
    cmd: go test -count=1 -tags editors -run Helix ./editors

  test:agents:
    desc: Run the documented set-ups of Claude Code, Crush and opencode, with no network (needs Linux and micromamba)
    cmds:
      - npm install --prefix bin/agents --ignore-scripts @anthropic-ai/claude-code@2.1.358 opencode-ai@1.19.5
      # Crush's npm package holds no program, and would download one.
      - test -d bin/agents/crush || micromamba create --yes --quiet --prefix "$PWD/bin/agents/crush" --channel conda-forge crush=0.46.1
      - >-
        unshare --map-root-user --net sh -c
        'ip link set lo up && go test -count=1 -tags editors -run Agent {{.CLI_ARGS}} ./editors'

  test:vscode:
    desc: Test the extensions in dist/ (needs code-server and chromium-headless-shell; run "task package" first)
    cmd: npm test --workspace editors/vscode

  test:hooks:
    desc: Run the recipes of docs/ci.md (needs pre-commit)
    cmd: go test -count=1 -tags hooks -run Recipe ./cmd/pin-lsp

  test:chezmoi:
    desc: Compare how templates are read with what chezmoi installs (needs chezmoi)
    cmd: go test -count=1 -tags chezmoi -run Chezmoi ./cmd/pin-lsp

  test:litellm:
    desc: Hold the verdicts on gateways against LiteLLM's proxy, with no network (needs Linux and micromamba)
    cmds:
      - >-
        test -d bin/litellm || micromamba create --yes --quiet --prefix "$PWD/bin/litellm" --channel conda-forge
        python=3.12 litellm=1.82.6 apscheduler backoff boto3 cryptography email-validator fastapi orjson polars pyjwt
        python-multipart rich uvicorn uvloop websockets
      - >-
        LITELLM_PYTHON="$PWD/bin/litellm/bin/python" unshare --map-root-user --net sh -c
        'ip link set lo up && go test -count=1 -tags litellm -run LiteLLM {{.CLI_ARGS}} ./pincore'

  test:packages:
    desc: Install from dist/ and from a clone, outside the checkout (run "task package" first)
    cmd: go test -count=1 -tags packages ./internal/release

  lint:
    desc: Lint, type-check and check the formatting of all code
    deps: [npm]
    cmds:
      - golangci-lint run
      # This is the only package whose source differs between systems.
      - GOOS=windows go vet ./internal/host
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
          -fuzz '^{{.ITEM | splitList ":" | last}}$' -fuzztime {{.DURATION | default "30s"}} -fuzzminimizetime 200x

  package:
    desc: Write every package to dist/ (PLATFORMS="linux/amd64 ..." or PLATFORMS=host chooses some)
    deps: [build, wasm, playground:build, npm]
    vars:
      CHOSEN: '{{.PLATFORMS | default .ALL_PLATFORMS | replace "host" (print OS "/" ARCH)}}'
    cmds:
      - for: { var: CHOSEN }
        task: binary
        vars: { PLATFORM: "{{.ITEM}}", OUT: 'bin/{{.ITEM | replace "/" "-"}}' }
      - npm run build --workspace editors/vscode
      - go run ./internal/release {{.VERSION}} {{.CHOSEN}}

  binary:
    internal: true
    cmd: >-
      CGO_ENABLED=0 GOOS={{dir .PLATFORM}} GOARCH={{base .PLATFORM}}
      go build -trimpath -ldflags="{{.LDFLAGS}}" -o {{.OUT}}/ ./cmd/pin-lsp

  npm:
    internal: true
    run: once
    status:
      - test -f node_modules/.package-lock.json
      - test ! package-lock.json -nt node_modules/.package-lock.json
    cmd: npm ci --ignore-scripts
