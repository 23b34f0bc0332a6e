name: pin-lsp
description: Check harness configs under a policy, stop changes that weaken them, and write the audit record to the job's summary.

inputs:
  path:
    description: The directory to search for configs.
    default: .
  settings:
    description: The settings file with the policy. If it is empty, each config takes the nearest one, or none.
    default: pin-lsp.toml
  base:
    description: The revision whose merge base with HEAD the change is compared with. The checkout needs its history.
    default: origin/${{ github.base_ref }}
  accept-weaker:
    description: If "true", a weaker change is shown but passes. A breach of the policy never does.
    default: "false"
  build:
    description: If "false", the pin-lsp on PATH is used.
    default: "true"

runs:
  using: composite
  steps:
    - if: inputs.build == 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build pin-lsp
      if: inputs.build == 'true'
      shell: bash
      run: |
        go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/pin-lsp/" ./cmd/pin-lsp
        echo "$RUNNER_TEMP/pin-lsp" >> "$GITHUB_PATH"

    - name: Check the configs and the policy
      shell: bash
      env:
        TREE: ${{ inputs.path }}
        SETTINGS: ${{ inputs.settings }}
      run: pin-lsp check --no-files --strict --format github ${SETTINGS:+--settings "$SETTINGS"} -- "$TREE"

    - name: Compare with the merge base
      if: ${{ !cancelled() }}
      shell: bash
      env:
        TREE: ${{ inputs.path }}
        SETTINGS: ${{ inputs.settings }}
        BASE: ${{ inputs.base }}
        ACCEPT_WEAKER: ${{ inputs.accept-weaker }}
      run: |
        status=0
        pin-lsp diff --base "$BASE..." --format github ${SETTINGS:+--settings "$SETTINGS"} -- "$TREE" || status=$?
        # Status 2 means that nothing could be compared, which no reviewer can accept.
        if [[ $status == 1 && $ACCEPT_WEAKER == true ]]; then
          echo "::notice title=pin-lsp::The weaker changes were accepted."
          status=0
        fi
        exit "$status"

    - name: Write the summary
      if: ${{ !cancelled() }}
      shell: bash
      env:
        TREE: ${{ inputs.path }}
        SETTINGS: ${{ inputs.settings }}
        BASE: ${{ inputs.base }}
      # The steps above have given the verdict.
      run: |
        {
          pin-lsp diff --base "$BASE..." --format markdown ${SETTINGS:+--settings "$SETTINGS"} -- "$TREE" || true
          echo
          pin-lsp audit --no-files ${SETTINGS:+--settings "$SETTINGS"} -- "$TREE" || true
        } >> "$GITHUB_STEP_SUMMARY"
