- id: pin-lsp
  name: Check harness.toml
  description: Refuses a harness config or drop-in that the daemon would refuse.
  language: golang
  entry: pin-lsp check
  files: '(^|/)([a-z]+_)*(harness\.toml|harness[._]d/[^/]+\.toml)(\.tmpl)?$'
  require_serial: true
