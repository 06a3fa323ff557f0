repos:
  - repo: local
    hooks:
      - id: listlint
        name: listlint
        entry: listlint -fail-on=warning ./...
        language: system # listlint is on PATH
        types: [go]
        pass_filenames: false # a finding can depend on other files and packages
