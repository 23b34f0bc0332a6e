- id: pin-lsp
  name: Check harness.toml
  description: Refuses a harness config or drop-in that the daemon would refuse.
  language: golang
  entry: pin-lsp check .
  # A deleted drop-in or a new policy can break a file that did not change.
  always_run: true
  pass_filenames: false
