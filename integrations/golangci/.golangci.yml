version: "2"

linters:
  default: none
  enable:
    - listlint
  settings:
    custom:
      listlint:
        type: module
        description: Finds slice hazards, and says what each one costs.
        settings:
          report: default # or all
          assume-len: 1000
          # As in go vet, false leaves a check out, and true runs only those so marked.
          # loopappend: false
          # The keys of listlint.toml, but for tags, may stand here too, and override that file.
          # min-severity: warning

issues:
  # By default golangci-lint shows one issue for a line, and 50 for a linter.
  uniq-by-line: false
  max-issues-per-linter: 0
  max-same-issues: 0
