# golangci-lint with only the linters that look at slices, and no cap on issues.
version: "2"
linters:
  default: none
  enable: [prealloc, makezero, gocritic]
  settings:
    prealloc:
      for-loops: true
    gocritic:
      disable-all: true
      enabled-checks: [appendAssign]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
output:
  formats:
    text:
      print-issued-lines: false
run:
  relative-path-mode: wd
